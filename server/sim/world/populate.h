/* Makes a floor from its level's plan, the first time that somebody gets there. */
#pragma once

#include "server/sim/world/world.h"

/* Where `chosen` is null, the floor is the first department on offer, if there is any. */
struct floor *populate_floor(struct world *world, int number, const struct department_def *chosen);
/* Grows it for one who has just joined its crew. */
void populate_for_new_member(struct world *world, struct floor *floor);
