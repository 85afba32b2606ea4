/* The "if" of a level's rules (campaign.h): about the player, the run's flags, the whole party, or
 * the level's monsters. */
#pragma once

#include "server/sim/world/world.h"

/* `floor` is the rule's, which `who` may have left. */
bool conditions_hold(const struct world *world, const struct floor *floor,
                     const struct character *who, const struct rule *rule);
/* What asking costs, in the units of work.h, beyond a look at each condition. */
size_t conditions_work(const struct world *world, const struct floor *floor,
                       const struct rule *rule);
