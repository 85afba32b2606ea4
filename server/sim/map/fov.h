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

/* Loops with `pos` as each cell of a set, row by row. `break` does not leave it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `pos` is declared. */
#define FOV_EACH(pos, fov)                                                                         \
    for (int pos##_row = 0, pos##_west = (fov)->origin.x - FOV_RADIUS_MAX,                         \
             pos##_north = (fov)->origin.y - FOV_RADIUS_MAX;                                       \
         pos##_row < FOV_SIDE; pos##_row++)                                                        \
        for (uint32_t pos##_left = (fov)->rows[pos##_row]; pos##_left;                             \
             pos##_left &= pos##_left - 1)                                                         \
            for (struct pos                                                                        \
                     pos = {pos##_west + __builtin_ctz(pos##_left), pos##_north + pos##_row},      \
                     *pos##_once = &pos;                                                           \
                 pos##_once; pos##_once = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The cell lies within FOV_RADIUS_MAX of the origin. */
static inline void fov_add(struct fov *fov, struct pos pos)
{
    fov->rows[pos.y - fov->origin.y + FOV_RADIUS_MAX] |=
        1U << (pos.x - fov->origin.x + FOV_RADIUS_MAX);
}

/* Likewise. */
static inline void fov_remove(struct fov *fov, struct pos pos)
{
    fov->rows[pos.y - fov->origin.y + FOV_RADIUS_MAX] &=
        ~(1U << (pos.x - fov->origin.x + FOV_RADIUS_MAX));
}
