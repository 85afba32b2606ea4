/* What behaviours work with. */
#pragma once

#include "server/sim/world/world.h"

/* A monster's situation, for one act. */
struct mind {
    struct world *world;
    struct floor *floor;
    struct monster *monster;
    struct character *quarry; /* Or null. */
    bool sees_quarry;
};

/* What a behaviour would do. Scoring fills it in, and changes nothing but the dice. */
struct choice {
    const struct behaviour *behaviour;
    int score; /* From 0, for "not now", to 100. */
    struct character *victim;
    struct monster *ally;
    enum dir dir;
    struct pos place;
};

typedef int behaviour_score(const struct mind *mind, struct choice *choice);
typedef void behaviour_act(const struct mind *mind, const struct choice *choice);

/* attacks.c */
behaviour_score melee_score, shoot_score, cast_score, smash_score, mend_score;
behaviour_act melee_act, shoot_act, cast_act, smash_act, mend_act;
/* Brings a telegraphed blow down if its target has had their turn. Returns whether it did. */
bool smash_land(const struct mind *mind);

/* moves.c */
behaviour_score chase_score, wander_score, keep_away_score, flee_score, escape_score, swarm_score,
    gnaw_score, flit_score, dart_score, bolt_score;
behaviour_act chase_act, wander_act, step_act, flee_act, gnaw_act, bolt_act;

/* tricks.c */
behaviour_score roll_score, quench_score, fetch_score;
behaviour_act roll_act, quench_act, fetch_act;

/* bosses.c */
/* Begins its next phase, if that is due. Returns whether it did, which takes its turn. */
bool phase_begin(const struct mind *mind);
/* Each round: with no quarry, one that `regroups` goes back to its post and recovers. */
void regroup(const struct mind *mind);
/* What follows from a telegraphed blow that has just landed. */
void blow_leave_terrain(const struct mind *mind, const struct behaviour *behaviour,
                        const struct blow *blow);
void blow_charge(const struct mind *mind, const struct behaviour *behaviour,
                 const struct blow *blow);

/* instincts.c: what any monster does about the building, before its own behaviours. Returns whether
 * that took its turn. */
bool instinct_act(const struct mind *mind);
bool instinct_can_walk(const struct monster_def *def);

/* steps.c */
/* Whether it would set foot on the cell. With `must`, it has no other way. */
bool step_is_dared(const struct mind *mind, struct pos pos, bool must);
/* Whether the cell is free, and it would go there by choice. */
bool step_is_open(const struct mind *mind, struct pos pos);
/* Each of these returns DIR_NONE where there is no such step. */
/* To a free cell where possible; else into the door or the actor that is in the way. */
enum dir step_toward(const struct mind *mind, struct pos goal);
enum dir step_away(const struct mind *mind, struct pos threat);
enum dir step_at_random(const struct mind *mind);
/* Does nothing where the cell is not free, it is stuck, or it does not dare. */
void step_take(const struct mind *mind, enum dir dir);
