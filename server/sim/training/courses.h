/* Offering courses, and taking one. An offer is shown as entries of the pack, so that any client
 * can choose, but it is no item: nothing that drops, steals or counts items can meet it. */
#pragma once

#include "server/sim/world/world.h"

/* Makes the next offer, if one is owed and none is open. */
void courses_offer(struct world *world, struct character *who);
/* The course that is on offer under that id, or null. */
const struct course_def *courses_find_offer(const struct character *who, int id);
/* It closes the offer. */
void courses_take(struct world *world, struct character *who, const struct course_def *course);
