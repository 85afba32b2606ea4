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
    const uint8_t *tiles;
    struct size size;
    struct pos out;
    struct pos across;
    int radius;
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
    if (row > sweep->radius)
        return;
    int first = column_at(low, row);
    int last = -column_at((struct slope){-high.columns, high.rows}, row);
    bool open_behind = false;
    for (int column = first; column <= last; column++) {
        struct pos pos = {sweep->fov->origin.x + row * sweep->out.x + column * sweep->across.x,
                          sweep->fov->origin.y + row * sweep->out.y + column * sweep->across.y};
        bool on_map = size_holds(sweep->size, pos);
        uint8_t tile = on_map ? sweep->tiles[size_index(sweep->size, pos)] : TERRAIN_WALL;
        bool open = !terrain_defs[tile_terrain(tile)].opaque && !(tile & sweep->blocking_flags);
        /* An open cell counts only if its centre is in the beam, which makes sight symmetric. */
        bool centred =
            column * low.rows >= row * low.columns && column * high.rows <= row * high.columns;
        bool near = row * row + column * column <= sweep->radius * (sweep->radius + 1);
        if (on_map && near && (centred || !open))
            fov_add(sweep->fov, pos);

        struct slope edge = {2 * column - 1, 2 * row};
        if (open && !open_behind && column > first)
            low = edge;
        if (!open && open_behind)
            sweep_row(sweep, row + 1, low, edge);
        open_behind = open;
    }
    if (open_behind)
        sweep_row(sweep, row + 1, low, high);
}

static void cast(struct fov *fov, const uint8_t *tiles, struct size size, struct pos origin,
                 int radius, unsigned blocking_flags)
{
    *fov = (struct fov){.origin = origin};
    fov_add(fov, origin);
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
        struct sweep sweep = {fov,
                              tiles,
                              size,
                              dir_offsets[dir],
                              dir_offsets[dir_turn(dir, 2)],
                              int_min(radius, FOV_RADIUS_MAX),
                              blocking_flags};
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
