/* What potions, scrolls, traps, abilities and monsters' powers do. A new effect is a row in
 * effects.def and a function in this folder. */
#pragma once

#include "server/sim/world/world.h"

struct cause {
    struct world *world;
    struct floor *floor;
    struct actor *source; /* Null for a trap, and for a material that acts by itself. */
    struct actor *target; /* Who was hit, or used the thing; or null. */
    struct pos centre;
    const char *name; /* Of the trap or item, for "killed by". */
    bool is_hook;     /* The player did not ask for it, so its harm is told under `name`. */
    int level;        /* For `per_level`, where the source is not a player. */

    /* Where the building has a part. */
    const struct material_def *material; /* That does it, or null. */
    const char *subject; /* These two word a harm in place of the material's name and verb. */
    const char *verb;
    int instigator; /* Without a source: the player to credit, or 0. */
    bool has_origin;
    struct pos origin; /* Whence a push comes, if not from the source. */
};

/* Friends never harm each other, and a monster affects only the exposed. */
void effects_apply(const effect_list *effects, const struct cause *cause);

/* A friend whose stand-off would keep a monster from being harmed by these effects; or null. */
const struct character *effects_standoff(const effect_list *effects, const struct cause *cause);

/* Appends a sentence for each. */
void effects_describe(const effect_list *effects, const struct campaign *campaign, int level,
                      struct buf *text);
/* `after` begins with any unit, in the plural. */
void effects_describe_amount(int amount, const char *after, struct buf *text);
