/* Wards: what stands near a monster, and takes part of each blow and missile that is meant for it.
 * A ward does nothing against the building, poison or fire. */
#pragma once

#include "server/sim/map/floor.h"

/* So that no ward makes a monster proof against a player who has nothing but a weapon. */
enum { WARD_PERCENT_MAX = 75 };

/* The percentage that its ward takes now, which is 0 for most. */
int ward_percent(const struct floor *floor, const struct monster *monster);
/* What is left of the power of a blow on any actor. */
int ward_blow_power(const struct floor *floor, const struct actor *victim, int power);
