/* A player's character: its state, its numbers and its growth. */
#pragma once

#include "server/sim/actors/actor.h"
#include "server/sim/actors/moments.h"
#include "server/sim/items/item.h"
#include "server/sim/map/fov.h"
#include "server/sim/sim.h"

/* A survivor was alive, and too far behind, when the run was won. */
enum life { LIFE_UP, LIFE_DOWN, LIFE_DEAD, LIFE_WON, LIFE_SURVIVED, LIFE_COUNT };

enum { LEVEL_MAX = 99, LOW_HEALTH_PERCENT = 30, MILESTONES_MAX = 64 };

/* Health regained is counted in these parts of full health. */
enum { HEALTH_SHARES = 10000 };

/* A friend's turn count at the moment of a fall. */
struct rescuer {
    int id;
    int turn;
};

/* How a follower stands. One who has acted by hand in a fight is left to it until it is over. */
enum follow_state { FOLLOW_KEEPING_UP, FOLLOW_HOLDING_BACK, FOLLOW_BY_HAND, FOLLOW_STATE_COUNT };

/* A covering shot: see party/cover.h. */
struct cover {
    int friend; /* At whose next action it flies, or 0 while none is ready. */
    enum command_kind kind;
    int item;
    int foe; /* A monster's id, or 0 for a shot at `target`. */
    struct pos target;
};

enum { COURSES_OFFERED = 3, COURSES_TAKEN_MAX = 50, HOOK_COOLDOWNS_MAX = 24 };

struct course_offer {
    int id; /* As an item's, for `use` and `look`. */
    const struct course_def *course;
};

struct hook_cooldown {
    int hook; /* Its number. */
    int until_turn;
};

/* A "tick" is the world's count of inputs and further steps at some moment. */
struct character {
    struct actor actor;
    const struct campaign *campaign;
    int64_t account;
    char name[NAME_BYTES];
    const struct kit_def *kit; /* Or null. */
    int colour;
    int64_t seq;
    enum life life;
    bool present;
    bool connected;
    bool recruit;
    bool expelled;
    bool took_part; /* Was more than a visitor. */
    int floor;

    struct stats base; /* Before levels, but for health, and before gear. */
    int level;
    int xp;
    int granted_xp; /* Counts toward levels, and never in a score. */
    int kills;
    int building_kills; /* Those of them that the building had a part in. */
    int gold;
    item_list pack;
    int cooldown;
    int regeneration;  /* Progress toward the next point of health. */
    int64_t regained;  /* By time, ever, in HEALTH_SHARES. */
    int loot_received; /* For dealing loot round. */
    int supplies_found;
    bool stun_spent;            /* Stunned since the last action, so not again. */
    char poisoner[NAME_BYTES];  /* Whom to blame for poison. */
    char killed_by[NAME_BYTES]; /* Once down or dead. */

    const struct course_def *courses[COURSES_TAKEN_MAX];
    int course_count;
    struct course_offer offers[COURSES_OFFERED];
    int offer_count;
    struct hook_cooldown hook_cooldowns[HOOK_COOLDOWNS_MAX];

    int turn;
    int64_t acted_tick;
    int64_t arrived_tick;
    int64_t left_tick;
    int64_t fell_tick;
    int64_t stirred_tick; /* When they last crawled, or passed something, while down. */
    int64_t ended_tick;
    VEC(struct rescuer) rescuers;

    int highest_floor;
    int party_floor_at_end; /* The run's highest floor when this character ended. */
    int party_size;
    int floors_fought; /* One more than the highest floor on which they have struck a monster. */
    VEC(struct milestone) milestones;
    struct moments moments;
    struct teamwork teamwork;

    struct cover cover;
    enum follow_state follow_state;
    int following;      /* A friend's id. */
    enum dir heading;   /* Of `run`. */
    int offered;        /* The vending machine whose price the last action asked. */
    int idle;           /* Friends' actions since this one's last. */
    struct pos pursued; /* Where `fight` last saw the monster that it was closing in on. */
    int pursuit_turn;   /* The turn count after that step, or 0. Any other turn ends the pursuit. */
    bool fighting;
    bool alerted;   /* A friend's fight has begun since the last action. */
    bool displaced; /* A friend has swapped places since the last action. */
    int pointer_id;
    struct pos pointer;
    int pointer_turns;

    /* Worked out from the rest, or cleared within each input, and so never saved. */
    int pack_room;
    struct fov lines; /* What they would see if all were lit. */
    struct fov eyes;  /* What they would see if not blind, and so what sees them. */
    bool eyes_valid;
    bool exposed;         /* To the monster that is acting. */
    bool harmed;          /* During this action. */
    bool struck;          /* At a monster, during this action. */
    bool is_firing_cover; /* On a friend's action, and so out of all harm's way. */
};

struct world;

bool character_is_alive(const struct character *who);
/* Alive and on that floor's map, though perhaps down. */
bool character_is_on(const struct character *who, int floor);
bool character_stands_on(const struct character *who, int floor);
bool character_is_low(const struct character *who);

static inline bool character_is_pursuing(const struct character *who)
{
    return who->pursuit_turn > 0 && who->pursuit_turn == who->turn;
}

struct stats character_stats(const struct character *who);
/* Summed over their kit, their courses and the gear that they have on. */
int character_perk(const struct character *who, enum perk perk);
/* What levels add to the top of an attack. */
int character_attack_bonus(const struct character *who);
/* To be called after a change of gear or of base health. */
void character_refresh(struct character *who);

/* The XP, earned and granted, at which a level begins. */
int character_level_xp(const struct campaign *campaign, int level);
void character_gain_xp(struct world *world, struct character *who, int earned, int granted);

__attribute__((format(printf, 2, 3))) void character_note(struct character *who, const char *format,
                                                          ...);
void character_free(struct character *who);
