/* How far players could get through a campaign. It gives the designer the benefit of every doubt:
 * one key opens every lock, a gate that can be toggled counts as open, and nothing once gained is
 * lost. So what it does not reach is truly out of reach. */
#pragma once

#include "server/content/levels/levels.h"

enum walk_mark {
    WALK_SOLID = 1,   /* A thing stands there for good. */
    WALK_OPENED = 2,  /* A gate that something opens. */
    WALK_TOUCHED = 4, /* Stood on, or bumped into. */
    WALK_STOOD = 8,
};

/* A placement that has a name. Of those that share one, the first holds the two facts. */
struct walk_name {
    text_id name;
    int placement;
    bool touched;
    bool opened;
};

struct walked_level {
    const struct level_def *def;
    bool entered;
    uint8_t *marks;  /* For each cell. Null where the level is generated, or was not all read. */
    int *first_here; /* For each cell, the first of a chain of placements, plus 1. */
    int *next_here;
    VEC(struct walk_name) names; /* In order of name. */
    VEC(int) locks; /* Cells whose door or chest has been touched while nobody had a key. */
    bool touched_terrains[TERRAIN_COUNT];
};

struct walkthrough {
    const struct campaign *campaign;
    struct walked_level *levels;
    bool *items;
    bool *flags; /* By text_id. */
    bool has_key;
    bool has_rolled_items;
    bool progressed;
    size_t looks;   /* At levels, rules and their parts. */
    VEC(int) queue; /* Cells to touch, on the level in hand. */
};

void walkthrough_begin(struct walkthrough *walk, const struct campaign *campaign,
                       const builder_list *builders);
/* Puts players on a level, and follows them as far as they can go. False where it gave up. */
bool walkthrough_enter(struct walkthrough *walk, size_t level);
void walkthrough_free(struct walkthrough *walk);
