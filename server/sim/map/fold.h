/* A floor that is nobody's stands still, so its three grids are kept folded, at a fraction of their
 * size. Nothing in the rules can tell: passage_floor() unfolds it for whoever comes. */
#pragma once

#include "server/sim/world/world.h"

/* Between inputs: folds every floor that no character, present or not, has a place on. */
void fold_empty_floors(struct world *world);
/* Does nothing to a floor that is not folded. */
void fold_open(struct floor *floor);
/* A folded floor's `tiles` and `memory`, for the caller to free. */
void fold_peek(const struct floor *floor, uint8_t **tiles, uint8_t **memory);
