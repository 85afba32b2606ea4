/* Which department each floor is, and the landings at which the party chooses between two. The seed
 * alone says what is on offer. A choice is made by being the first onto the floor, so the floor
 * itself is the record of it. */
#pragma once

#include "server/sim/world/world.h"

/* What a level may be. The second is null unless it is a choice, and both are for a level that has
 * no departments or is beyond the last. */
void forks_offer(const struct world *world, int number, const struct department_def *ways[2]);

/* The sign beside these stairs onward, while nobody has chosen. Else null. */
const struct feature *forks_open_sign(const struct world *world, const struct floor *floor,
                                      struct pos stairs);
/* Tells a player who stands at such a sign where each way leads. */
void forks_explain(struct world *world, const struct character *who, const struct feature *sign);
/* Makes the floor that it points to, and turns the other sign. */
void forks_choose(struct world *world, const struct character *who, const struct feature *sign);
