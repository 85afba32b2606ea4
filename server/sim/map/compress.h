/* A floor that is nobody's stands still, so its three grids are kept compressed, at a fraction of
 * their size. Nothing in the rules can tell: arrival_prepare_floor() decompresses it for whoever
 * comes.
 *
 * zlib could do it too, but the rules link no library, so that tests/walls can show them to be
 * pure. A coder that knows a map's width takes only thirty lines. */
#pragma once

#include "server/sim/world/world.h"

/* Between inputs: compresses every floor that no character, present or not, has a place on. */
void compress_empty_floors(struct world *world);
/* Does nothing to a floor that is not compressed. */
void decompress_floor(struct floor *floor);
/* A compressed floor's `tiles` and `memory`, for the caller to free. */
void decompress_grids(const struct floor *floor, uint8_t **tiles, uint8_t **memory);
