/* Characters coming onto floors and going off them. */
#pragma once

#include "server/sim/world/world.h"

/* Made, if nobody has been there yet, and decompressed. */
struct floor *arrival_prepare_floor(struct world *world, int number);

/* Puts a character who is on no map on a free cell. */
void arrival_put(struct world *world, struct character *who, struct floor *floor, struct pos spot);
/* What arriving brings: its milestone, the floor's supply, and the level's rules for entering. */
void arrival_greet(struct world *world, struct character *who);
/* To another floor's start or, going back, to its stairs onward. False where it has no room. */
bool arrival_change_floor(struct world *world, struct character *who, int number, bool back);
