/* How a run is won, by one character or by the party. */
#pragma once

#include "server/sim/world/world.h"

void victory_for(struct world *world, struct character *who);
/* Those alive who have reached `floor` win, and the others survive. `foe` may be null. */
void victory_for_party(struct world *world, int floor, const char *foe);
