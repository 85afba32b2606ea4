#include "server/sim/map/compress.h"

#include "common/base/mem.h"

/* From the cells before it. Straight edges go on, so on a map this is wrong mostly at corners. */
static uint8_t guess(const uint8_t *grid, size_t width, size_t index)
{
    if (index <= width)
        return index > 0 ? grid[index - 1] : 0;
    uint8_t above = grid[index - width];
    return above == grid[index - width - 1] ? grid[index - 1] : above;
}

/* Pairs of bytes: how many cells are as guessed, and the cell after those. */
static void compress_grid(struct buf *bytes, const uint8_t *grid, struct size size)
{
    size_t area = size_area(size);
    uint8_t guessed = 0;
    for (size_t i = 0; i < area; i++) {
        if (grid[i] == guess(grid, (size_t)size.width, i) && guessed < UINT8_MAX && i + 1 < area) {
            guessed++;
            continue;
        }
        buf_add(bytes, (uint8_t[]){guessed, grid[i]}, 2);
        guessed = 0;
    }
}

/* Moves `bytes` past the grid. */
static uint8_t *decompress_grid(const uint8_t **bytes, struct size size)
{
    size_t area = size_area(size);
    uint8_t *grid = mem_alloc(area, 1);
    for (size_t i = 0; i < area; *bytes += 2) {
        for (int guessed = (*bytes)[0]; guessed > 0; guessed--, i++)
            grid[i] = guess(grid, (size_t)size.width, i);
        grid[i++] = (*bytes)[1];
    }
    return grid;
}

static void compress(struct floor *floor)
{
    uint8_t **grids[] = {&floor->tiles, &floor->memory, &floor->marks};
    struct buf bytes = {0};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        compress_grid(&bytes, *grids[i], floor->size);
        free(*grids[i]);
        *grids[i] = NULL;
    }
    floor->compressed = mem_clone(bytes.bytes, bytes.size);
    buf_free(&bytes);
}

static bool is_somebodys(const struct world *world, const struct floor *floor)
{
    WORLD_EACH_CHARACTER (who, world)
        if (who->floor == floor->number)
            return true;
    return false;
}

void compress_empty_floors(struct world *world)
{
    for (size_t i = 0; i < world->campaign->levels.count; i++) {
        struct floor *floor = world->floors[i];
        if (floor && !floor->compressed && !is_somebodys(world, floor))
            compress(floor);
    }
}

void decompress_floor(struct floor *floor)
{
    const uint8_t *bytes = floor->compressed;
    if (!bytes)
        return;
    floor->tiles = decompress_grid(&bytes, floor->size);
    floor->memory = decompress_grid(&bytes, floor->size);
    floor->marks = decompress_grid(&bytes, floor->size);
    free(floor->compressed);
    floor->compressed = NULL;
}

void decompress_grids(const struct floor *floor, uint8_t **tiles, uint8_t **memory)
{
    const uint8_t *bytes = floor->compressed;
    *tiles = decompress_grid(&bytes, floor->size);
    *memory = decompress_grid(&bytes, floor->size);
}
