/* Materials: the terrain of data/terrain.json, which lies in layers on top of walls and floors.
 * Water, paper, fire, steam and a trolley are each one. A material says what it does to whoever
 * stands in it, what it gives off, and how it reacts to what others give off. */
#pragma once

#include "server/sim/definitions/defs.h"

/* A cell holds at most one material of each. Snapshots store these numbers. */
enum layer { LAYER_GROUND, LAYER_SURFACE, LAYER_AIR, LAYER_OBJECT, LAYER_COUNT };

enum motion { MOTION_NONE, MOTION_FLICKER, MOTION_RIPPLE, MOTION_DRIFT, MOTION_COUNT };

/* A cell stores an index plus one in a byte. */
enum { MATERIALS_MAX = 250, MATERIAL_ROUNDS_MAX = 200, MATERIAL_GONE = -2 };

struct reaction {
    bool exists;
    int becomes; /* A material, MATERIAL_GONE, or DEF_NONE to stay as it is. */
    int chance;  /* Percent. */
    bool chains; /* All of the same material that touches it reacts at once. */
    char *text;  /* For the log. May be empty. */
    effect_list effects;
};

/* How a cell looks: see map/legend.h. */
struct code_def {
    struct legend_entry entry;
    const char *text; /* Null for a number that is no code. */
    /* The one test for danger in a cell itself. Chores go round it, nobody is put down on it, and
     * the map shows it whatever lies on top. */
    bool dangerous;
    bool is_item;
    bool rolls; /* Chores go round it if they can, and squeeze past if not. */
};

struct material_def {
    char *id;
    char *name;
    char *text;
    struct appearance look;
    char background[WORD_BYTES];
    enum motion motion;
    bool landmark;
    struct code_def
        code; /* Follows from the rest, but for its number, which is each floor's own. */
    enum layer layer;

    /* What it does to whoever ends a turn in it or, for an object, to a monster that it rams. */
    effect_list effects;
    char *verb;     /* Completes "The fire ... you". */
    bool dangerous; /* Chores go round it, and it never spreads next to a player who is thinking. */
    bool subtle;    /* Monsters do not notice that it is dangerous. */
    bool
        frightens; /* Monsters never enter it. They cross other dangers if there is no way round. */
    bool lures;
    bool conceals;
    bool slippery;
    bool slows_small;
    bool swallows; /* It leads to the floor below. */
    int carries;   /* A direction plus one, or 0. */

    /* What it does to other materials. */
    enum stimulus emits;
    bool spreads; /* It emits to the cells around, and not only to its own. */
    bool burns_doors;
    bool conducts;
    int charges; /* The material that it puts on every conductor that it touches, or DEF_NONE. */
    int blows;   /* A direction plus one, or 0. */
    bool needs_power;

    bool blocks_sight;
    bool glows;
    bool drifts;
    bool rolls; /* An object that can be pushed. */
    int lasts;  /* Rounds, or 0 for ever. */
    struct reaction reactions[STIMULUS_COUNT];
};

extern const char *const layer_names[LAYER_COUNT];
extern const char *const stimulus_names[STIMULUS_COUNT];
