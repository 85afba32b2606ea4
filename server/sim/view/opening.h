/* The forecast that needs no asking: what a blow, a shove or a push from where a player stands
 * would set off. It goes into every view, so it reads the cells around and rehearses nothing. */
#pragma once

#include "server/sim/world/world.h"

/* The one that matters most, such as "Shove: Porter into shredder", or "". A blow comes first,
 * since `fight` strikes it unasked. */
void opening_summarise(const struct floor *floor, const struct character *who,
                       char summary[NAME_BYTES]);
