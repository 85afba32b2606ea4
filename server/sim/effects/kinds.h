/* What the functions of effects.def have to work with. */
#pragma once

#include "server/sim/effects/effects.h"

/* One effect reaching one actor, who is alive and standing. */
struct impact {
    const struct cause *cause;
    const struct effect *effect;
    const struct effect_def *def;
    struct world *world;
    struct floor *floor;
    struct actor *on; /* Null for an effect on a place. */
    int amount;
};

enum { ARC_CELLS_MAX = 12 };

typedef void effect_fn(const struct impact *impact);

struct effect_def {
    effect_fn *apply;
    enum effect_nature nature;
    const char *before; /* Its description. With `after`, the amount goes between them. */
    const char *after;
    enum status status; /* For effect_status(). */
};

#define EFFECT(id, name, function, ...) effect_fn function;
#include "server/sim/definitions/effects.def"
#undef EFFECT
effect_fn effect_status;

/* Tells the party, if they see the one touched, who is {on} in `text`. {by} is the source. */
void impact_report(const struct impact *impact, const char *kind, enum tone tone, const char *text,
                   const char *what, int number);
