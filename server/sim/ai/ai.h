/* How monsters spend their rounds. Each behaviour in a kind's data scores the situation, and the
 * best wins. A new behaviour is a name in defs.h, two functions, and a row in ai.c. */
#pragma once

#include "server/sim/world/world.h"

/* One round of one monster. It harms and notices only the players who are `exposed`. */
void ai_round(struct world *world, struct floor *floor, struct monster *monster);
/* The cell that the monster at `from` would step to, or into, if it were chasing `goal`. */
struct pos ai_next_cell(struct floor *floor, struct pos from, struct pos goal);
