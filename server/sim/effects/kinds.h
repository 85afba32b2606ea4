/* Each kind of effect, for the table in effects.c. */
#pragma once

#include "server/sim/effects/effects.h"

/* One effect reaching one actor, who is alive and standing. */
struct touch {
    const struct cause *cause;
    const struct effect *effect;
    struct world *world;
    struct floor *floor;
    struct actor *on; /* Null for an effect on a place. */
    int amount;
};

typedef void effect_fn(const struct touch *touch);

/* body.c */
effect_fn effect_heal, effect_cure, effect_harm, effect_status, effect_vigour, effect_might,
    effect_grace;
/* lore.c */
effect_fn effect_map, effect_reveal, effect_identify;
/* belongings.c */
effect_fn effect_sharpen, effect_reinforce, effect_recharge, effect_steal_gold, effect_steal_item;
/* motion.c */
effect_fn effect_teleport, effect_push, effect_pull;
/* minds.c */
effect_fn effect_frighten, effect_sleep, effect_taunt, effect_alarm;
/* brood.c */
effect_fn effect_summon, effect_split;

/* Tells the party, if they see the one touched, who is {on} in `text`. {by} is the source. */
void touch_report(const struct touch *touch, const char *kind, enum tone tone, const char *text,
                  const char *what, int number);
