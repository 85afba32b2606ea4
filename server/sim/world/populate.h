/* Makes a floor from its level's plan, the first time that somebody gets there. */
#pragma once

#include "server/sim/world/world.h"

struct floor *populate_floor(struct world *world, int number);
/* Grows it for one who has just joined its crew. */
void populate_for_new_member(struct world *world, struct floor *floor);
