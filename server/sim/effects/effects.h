/* What potions, scrolls, traps, abilities and monsters' powers do. A new effect is a name in
 * defs.h, a function in this folder, and a row in effects.c. */
#pragma once

#include "server/sim/world/world.h"

struct cause {
    struct world *world;
    struct floor *floor;
    struct actor *source; /* Null for a trap. */
    struct actor *target; /* Who was hit, or used the thing; or null. */
    struct pos centre;
    const char *name; /* Of the trap or item, for "killed by". */
    int level;        /* For `per_level`, where the source is not a player. */
};

/* Friends never harm each other, and a monster affects only the exposed. */
void effects_apply(const effect_list *effects, const struct cause *cause);

/* A friend whose stand-off would keep a monster from being harmed by these effects; or null. */
const struct character *effects_standoff(const effect_list *effects, const struct cause *cause);

/* Appends a sentence for each. */
void effects_describe(const effect_list *effects, const struct campaign *campaign, int level,
                      struct buf *text);
