/* What time does to a character. It passes only with their own actions. */
#pragma once

#include "server/sim/world/world.h"

/* Poison, healing, statuses and the ability's cooldown, for one action. */
void upkeep_character(struct world *world, struct character *who, int time);
