/* Time for materials. Fire, gas and the like that touch each other form a patch, and each patch has
 * a round of its own, as a monster has: it keeps pace with the fastest player near it, however many
 * there are. docs/time.md gives the rules. */
#pragma once

#include "server/sim/world/world.h"

/* After a player's action: spends its time on each patch that keeps time with them. */
void patches_spend(struct world *world, const struct character *who, int time);
