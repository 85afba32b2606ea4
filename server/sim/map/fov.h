/* Lines of sight, by symmetric shadowcasting: of two open cells, each sees the other or neither
 * does. Light is the business of sight.h. */
#pragma once

#include <stdint.h>

#include "common/base/geom.h"

enum { FOV_RADIUS_MAX = 12, FOV_SIDE = 2 * FOV_RADIUS_MAX + 1 };

/* A set of cells around an origin, as one bit each. */
struct fov {
    struct pos origin;
    uint32_t rows[FOV_SIDE];
};

/* Off the map is solid, and is never in the result. */
void fov_cast(struct fov *fov, const uint8_t *tiles, struct size size, struct pos origin,
              int radius);
/* What a blast reaches. */
void fov_cast_through_gas(struct fov *fov, const uint8_t *tiles, struct size size,
                          struct pos origin, int radius);

static inline bool fov_holds(const struct fov *fov, struct pos pos)
{
    unsigned column = (unsigned)(pos.x - fov->origin.x + FOV_RADIUS_MAX);
    unsigned row = (unsigned)(pos.y - fov->origin.y + FOV_RADIUS_MAX);
    return column < FOV_SIDE && row < FOV_SIDE && (fov->rows[row] >> column & 1);
}

/* Takes the first cell out of the set. False once it is empty. `row` starts at 0. */
static inline bool fov_pop(struct fov *fov, int *row, struct pos *pos)
{
    while (*row < FOV_SIDE && !fov->rows[*row])
        ++*row;
    if (*row == FOV_SIDE)
        return false;
    pos->x = fov->origin.x - FOV_RADIUS_MAX + __builtin_ctz(fov->rows[*row]);
    pos->y = fov->origin.y - FOV_RADIUS_MAX + *row;
    fov->rows[*row] &= fov->rows[*row] - 1;
    return true;
}

/* The cell lies within FOV_RADIUS_MAX of the origin. */
static inline void fov_add(struct fov *fov, struct pos pos)
{
    fov->rows[pos.y - fov->origin.y + FOV_RADIUS_MAX] |=
        1U << (pos.x - fov->origin.x + FOV_RADIUS_MAX);
}
