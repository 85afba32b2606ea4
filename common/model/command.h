/* What a player can ask their character to do. */
#pragma once

#include <stdbool.h>

#include "common/base/geom.h"

/* Journals store these numbers: add new ones at the end. */
enum command_kind {
    COMMAND_UNKNOWN, /* A `do` that this release does not know. It is refused. */
    COMMAND_MOVE,    /* dir */
    COMMAND_WAIT,
    COMMAND_SEARCH,
    COMMAND_GIVE_UP,
    COMMAND_USE,     /* item */
    COMMAND_EQUIP,   /* item */
    COMMAND_UNEQUIP, /* item */
    COMMAND_DROP,    /* item */
    COMMAND_GIVE,    /* item, player */
    COMMAND_THROW,   /* item, target?: the nearest enemy without one */
    COMMAND_SHOOT,   /* target?: with the equipped launcher, else the first missile in the pack */
    COMMAND_ABILITY, /* target? */
    COMMAND_EXPLORE, /* steps? */
    COMMAND_FIGHT,   /* force? */
    COMMAND_STAIRS,  /* back, steps? */
    COMMAND_TRAVEL,  /* target or player, steps? */
    COMMAND_RUN,     /* dir?, steps?: without a direction, the last run goes on */
    COMMAND_REST,    /* steps? */
    COMMAND_FOLLOW,  /* player?: the nearest friend without one */
    COMMAND_POINT,   /* target */
    COMMAND_CLOSE,   /* dir?: the one open door at hand without one */
    COMMAND_SHOVE,   /* dir?: the one monster at hand without one */
    COMMAND_KIND_COUNT
};

/* For an action that is sent before the last one is answered. The host skips it unless all that is
 * asked here holds, so neither the rules nor the journal see this. */
struct precondition {
    bool continues; /* The last action was neither refused nor stopped, and changed no floor. */
    bool has_from;  /* The last action was not skipped, and the character is at `from`. */
    struct pos from;
};

/* The `refused` of an action whose precondition failed. */
#define REFUSED_SKIPPED "skipped"

struct command {
    enum command_kind kind;
    bool has_dir;
    enum dir dir;
    bool has_target;
    struct pos target;
    int item;   /* An id from the pack, or 0. */
    int player; /* An id from the party, or 0. */
    int steps;  /* 0 means 1. */
    bool force;
    bool back; /* On the wire, `to` is "back" rather than "next". */
    struct precondition only_if;
};

/* The wire's `do`, by kind. */
extern const char *const command_names[COMMAND_KIND_COUNT];

enum command_kind command_kind_named(const char *name);
