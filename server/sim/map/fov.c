#include "server/sim/map/fov.h"

#include "server/sim/definitions/terrain.h"

/* Columns across for rows out. `rows` is positive. */
struct slope {
    int columns;
    int rows;
};

/* A quarter of the view, swept row by row away from the origin. */
struct sweep {
    struct fov *fov;
    const uint8_t *origin; /* Its tile. */
    struct pos out;
    struct pos across;
    int width;
    /* The part of the quarter that is on the map. Nothing lies behind the rest. */
    int last_row;
    int first_column;
    int last_column;
    int range_squared;
    unsigned blocking_flags;
};

static int floor_divide(int dividend, int divisor)
{
    return dividend >= 0 ? dividend / divisor : -((divisor - 1 - dividend) / divisor);
}

/* The column where the slope crosses a row. A tie goes to the higher one. */
static int column_at(struct slope slope, int row)
{
    return floor_divide(2 * row * slope.columns + slope.rows, 2 * slope.rows);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the radius. */
static void sweep_row(const struct sweep *sweep, int row, struct slope low, struct slope high)
{
    int first = int_max(column_at(low, row), sweep->first_column);
    int last =
        int_min(-column_at((struct slope){-high.columns, high.rows}, row), sweep->last_column);
    bool goes_on = row < sweep->last_row;
    int room = sweep->range_squared - row * row;
    struct pos across = sweep->across;
    struct pos offset = {row * sweep->out.x + first * across.x,
                         row * sweep->out.y + first * across.y};
    bool open_behind = false;
    for (int column = first; column <= last; column++, offset.x += across.x, offset.y += across.y) {
        uint8_t tile = sweep->origin[offset.y * sweep->width + offset.x];
        bool open = !terrain_defs[tile_terrain(tile)].opaque && !(tile & sweep->blocking_flags);
        /* An open cell counts only if its centre is in the beam, which makes sight symmetric. */
        bool centred = (column > first || column * low.rows >= row * low.columns) &&
                       (column < last || column * high.rows <= row * high.columns);
        if (column * column <= room && (centred || !open))
            sweep->fov->rows[offset.y + FOV_RADIUS_MAX] |= 1U << (offset.x + FOV_RADIUS_MAX);
        if (open == open_behind)
            continue;
        struct slope edge = {2 * column - 1, 2 * row};
        if (open && column > first)
            low = edge;
        if (!open && goes_on)
            sweep_row(sweep, row + 1, low, edge);
        open_behind = open;
    }
    if (open_behind && goes_on)
        sweep_row(sweep, row + 1, low, high);
}

static int cells_to_edge(struct size size, struct pos from, enum dir dir)
{
    return dir == DIR_N   ? from.y
           : dir == DIR_W ? from.x
           : dir == DIR_S ? size.height - 1 - from.y
                          : size.width - 1 - from.x;
}

static void cast(struct fov *fov, const uint8_t *tiles, struct size size, struct pos origin,
                 int radius, unsigned blocking_flags)
{
    *fov = (struct fov){.origin = origin};
    if (!size_holds(size, origin))
        return;
    fov_add(fov, origin);
    radius = int_min(radius, FOV_RADIUS_MAX);
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
        struct sweep sweep = {.fov = fov,
                              .origin = &tiles[size_index(size, origin)],
                              .out = dir_offsets[dir],
                              .across = dir_offsets[dir_turn(dir, 2)],
                              .width = size.width,
                              .last_row = int_min(radius, cells_to_edge(size, origin, dir)),
                              .first_column = -cells_to_edge(size, origin, dir_turn(dir, -2)),
                              .last_column = cells_to_edge(size, origin, dir_turn(dir, 2)),
                              .range_squared = radius * (radius + 1),
                              .blocking_flags = blocking_flags};
        if (sweep.last_row > 0)
            sweep_row(&sweep, 1, (struct slope){-1, 1}, (struct slope){1, 1});
    }
}

void fov_cast(struct fov *fov, const uint8_t *tiles, struct size size, struct pos origin,
              int radius)
{
    cast(fov, tiles, size, origin, radius, TILE_OBSCURED);
}

void fov_cast_through_gas(struct fov *fov, const uint8_t *tiles, struct size size,
                          struct pos origin, int radius)
{
    cast(fov, tiles, size, origin, radius, 0);
}
