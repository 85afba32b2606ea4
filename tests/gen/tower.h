/* Floors of the stock tower, made one at a time as the rules make them. */
#pragma once

#include "server/sim/world/world.h"
#include "tests/support/suite.h"

enum { VISITOR = 1 };

/* A run of one player, who is on the first floor. */
struct world *tower_begin(const struct campaign *campaign, int seed);
/* Likewise, with the player at the start of the department, on one of the floors that may be it. */
struct world *tower_visit(const struct campaign *campaign, int department, int seed);
struct floor *tower_floor(const struct world *world);
