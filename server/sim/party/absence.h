/* Leaving a run and coming back dodges nothing. A leaver is off the map, so monsters lose interest
 * and may walk over their cell; what each monster had in store for them is kept until they return.
 */
#pragma once

#include "server/sim/world/world.h"

/* Just before a living character goes off the map. */
void absence_begin(const struct world *world, const struct character *who);
/* Finds their cell, or the nearest on the same side of any monster, and makes it free: a monster
 * that has taken it steps back the way it came. False where the floor has no room. */
bool absence_make_room(struct floor *floor, const struct character *who, struct pos *spot);
/* Once they are back on the map. */
void absence_end(const struct world *world, const struct character *who);

/* Raises a blow that was kept for somebody who is back, if the monster has none hanging. */
void absence_resume_blow(const struct world *world, const struct floor *floor,
                         struct monster *monster);
