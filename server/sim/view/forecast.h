/* What would happen: the marks and words of `look` that are about an action not yet taken, and
 * about where a monster would notice you. */
#pragma once

#include "server/sim/world/world.h"

/* Plays the aimed action on a copy of what the party sees, with dice of its own. So the forecast
 * cannot drift from the rules, and tells nothing of hidden things or of the real roll. */
void forecast_action(const struct world *world, const struct character *viewer,
                     const struct look_query *query, struct look *look, struct buf *text);
void forecast_notice(const struct world *world, const struct character *viewer,
                     const struct monster *monster, struct look *look, struct buf *text);
