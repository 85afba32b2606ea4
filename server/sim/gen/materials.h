/* Laying materials on a floor that is being generated. Whatever is in the way or does harm counts
 * as a wall does, and nothing is laid where it would set its neighbour off. So a new floor is at
 * rest, and has a safe way through. */
#pragma once

#include "server/sim/gen/blueprint.h"

/* Whether nobody should have to walk through it. */
bool materials_block(const struct material_def *def);
bool materials_fit(const struct blueprint *blueprint, struct pos pos, int material);
/* Does nothing, and returns false, unless it fits. */
bool materials_lay(struct blueprint *blueprint, struct pos pos, int material);
bool materials_lie_at(const struct blueprint *blueprint, struct pos pos);
/* For a belt or a fan: the one of the same name that points that way, if there is one. */
int materials_facing(const struct campaign *campaign, int material, enum dir dir);
/* Likewise, turned and mirrored with the drawing that it is in. */
int materials_turned(const struct campaign *campaign, int material, struct turning turning);

/* furnishings.c: lays out the department's furnishings, fixtures and spills. */
void furnishings_lay(struct blueprint *blueprint);
