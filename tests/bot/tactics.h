/* Inside a brain: what it remembers, what it makes of a view, and the tactics that it tries in
 * order. A tactic passes, or returns true having filled in a zeroed command; one that it leaves
 * zeroed means to do nothing. */
#pragma once

#include "common/base/str.h"
#include "tests/bot/brain.h"

/* A place worth a bump: a chest, a lock or a vending machine. */
struct errand {
    struct pos pos;
    int price; /* 0 where it takes a key. */
    int steps_left;
    int bumps_left;
    bool begun;
};

/* Forgotten on a change of floor. */
struct floor_memory {
    int number;
    bool explored;
    VEC(struct errand) errands;
    struct pos sighting; /* Of the last monster. */
    int pursuit_turns;   /* Left. */
    int patience_spent;  /* Turns of waiting for friends by the stairs. */
};

struct memory {
    struct floor_memory floor;
    int hp;
    int recent_harm;   /* The most health lost in one turn of this fight. */
    int calm_turns;    /* Since an enemy was last in sight. */
    int retreat_turns; /* Spent in this fight. */
    int follow_turn;   /* One more than the turn on which it last began to follow. */
    /* Where it has been, give or take a few steps, for so many turns of even health. */
    struct pos haunt;
    int haunt_turns;
    bool resting;
    VEC(int) passed_on; /* Items that it has given away, and so will not give again. */
};

struct situation {
    const struct view *view;
    const struct you *you;
    struct memory *memory;
    struct pos pos;
    int health_percent;
    bool poisoned;

    /* Of the monsters near enough to matter that are neither asleep nor fleeing. */
    const struct thing *nearest; /* Null where there is none, like `strongest`. */
    const struct thing *strongest;
    int threats;
    int adjacent;
    int threat_hp;

    const struct thing *leader; /* The friend whom it keeps with, or null if it leads. */
};

typedef bool tactic(const struct situation *now, struct command *command);

static inline struct pos thing_pos(const struct thing *thing)
{
    return (struct pos){thing->x, thing->y};
}

static inline int distance_to(const struct situation *now, const struct thing *thing)
{
    return pos_distance(now->pos, thing_pos(thing));
}

/* These three fill in the command, and return whether there is one. */
static inline bool order(struct command *command, enum command_kind kind)
{
    command->kind = kind;
    return true;
}

static inline bool order_item(struct command *command, enum command_kind kind,
                              const struct pack_item *item)
{
    command->item = item ? item->id : 0;
    return item && order(command, kind);
}

static inline bool order_move(struct command *command, enum dir dir)
{
    command->has_dir = true;
    command->dir = dir;
    return dir != DIR_NONE && order(command, COMMAND_MOVE);
}

static inline void aim(struct command *command, struct pos target)
{
    command->has_target = true;
    command->target = target;
}

/* situation.c */
struct situation situation_of(const struct view *view, struct memory *memory);
int threats_within(const struct situation *now, struct pos pos, int radius);
bool is_floor(const struct situation *now, struct pos pos);
/* Floor, with no furniture on it. */
bool is_walkable(const struct situation *now, struct pos pos);
/* Whether a friend is on this floor, alive, and has not gone away. */
bool is_here(const struct situation *now, const struct thing *friend);
/* The first item whose known effect is among `effects`, such as "heal,cure"; or null. */
const struct pack_item *pack_with_effect(const struct situation *now, const char *effects);
const struct pack_item *pack_unknown(const struct situation *now, const char *type);

/* combat.c */
tactic save_self, use_ability, use_trump, shoot, fight, pursue, grope;
/* footwork.c */
tactic dodge, retreat;
/* upkeep.c */
tactic equip, improve, try_unknown, shed, rest;
/* company.c */
tactic revive, make_way, join_fight, keep_up, gather;
/* roaming.c */
tactic run_errand, explore, climb, patrol, break_out;
