#include "server/sim/map/fov.h"

#include "server/sim/definitions/terrain.h"

/* Columns across for rows out. `rows` is positive. */
struct slope {
    int columns;
    int rows;
};

/* A quarter of the view, swept row by row away from the origin. Columns count east, or south. */
struct sweep {
    struct fov *fov;
    const uint8_t *origin; /* Its tile. */
    struct pos out;
    /* From one tile to the next. */
    ptrdiff_t row_stride;
    ptrdiff_t column_stride;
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

/* A set of columns has a bit for each, as a row of `struct fov` has. */
static uint32_t column_bit(int column)
{
    return 1U << (column + FOV_RADIUS_MAX);
}

static int first_column_of(uint32_t columns)
{
    return __builtin_ctz(columns) - FOV_RADIUS_MAX;
}

static uint32_t open_columns(const struct sweep *sweep, int row, int first, int last)
{
    uint32_t open = 0;
    ptrdiff_t at = row * sweep->row_stride + first * sweep->column_stride;
    for (uint32_t bit = column_bit(first); bit <= column_bit(last); bit *= 2) {
        uint8_t tile = sweep->origin[at];
        if (!terrain_defs[tile_terrain(tile)].opaque && !(tile & sweep->blocking_flags))
            open |= bit;
        at += sweep->column_stride;
    }
    return open;
}

/* Adds those of the columns that are in range. */
static void add_columns(const struct sweep *sweep, int row, int first, int last)
{
    int room = sweep->range_squared - row * row;
    while (first <= last && first * first > room)
        first++;
    while (first <= last && last * last > room)
        last--;
    uint32_t *rows = &sweep->fov->rows[FOV_RADIUS_MAX];
    if (sweep->out.x) {
        uint32_t bit = column_bit(row * sweep->out.x);
        for (int column = first; column <= last; column++)
            rows[column] |= bit;
    } else if (first <= last) {
        rows[(ptrdiff_t)row * sweep->out.y] |= column_bit(last + 1) - column_bit(first);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the radius. */
static void sweep_row(const struct sweep *sweep, int row, struct slope low, struct slope high)
{
    int first = int_max(column_at(low, row), sweep->first_column);
    int last =
        int_min(-column_at((struct slope){-high.columns, high.rows}, row), sweep->last_column);
    if (first > last)
        return;
    uint32_t open = open_columns(sweep, row, first, last);
    /* An open cell counts only if its centre is in the beam, which makes sight symmetric. */
    bool misses_first = open & column_bit(first) && first * low.rows < row * low.columns;
    bool misses_last = open & column_bit(last) && last * high.rows > row * high.columns;
    add_columns(sweep, row, first + misses_first, last - misses_last);
    /* The beam goes on through each gap. Adding its lowest bit carries to the bit after the gap. */
    while (open && row < sweep->last_row) {
        int start = first_column_of(open);
        uint32_t carried = open + column_bit(start);
        int end = first_column_of(carried);
        sweep_row(sweep, row + 1, start > first ? (struct slope){2 * start - 1, 2 * row} : low,
                  end <= last ? (struct slope){2 * end - 1, 2 * row} : high);
        open &= carried;
    }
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
        struct pos out = dir_offsets[dir];
        struct sweep sweep = {.fov = fov,
                              .origin = &tiles[size_index(size, origin)],
                              .out = out,
                              .row_stride = out.y * size.width + out.x,
                              .column_stride = out.x ? size.width : 1,
                              .last_row = int_min(radius, cells_to_edge(size, origin, dir)),
                              .first_column = -cells_to_edge(size, origin, out.x ? DIR_N : DIR_W),
                              .last_column = cells_to_edge(size, origin, out.x ? DIR_S : DIR_E),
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
