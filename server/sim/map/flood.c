#include "server/sim/map/flood.h"

#include "common/base/mem.h"

/* A reached cell holds its first step plus one. */
enum { AT_ORIGIN = DIR_NONE + 1, BLOCKED = UINT8_MAX };

void flood_begin(struct flood *flood, struct size size, struct pos origin, flood_test *passes,
                 const void *context)
{
    *flood = (struct flood){
        .size = size,
        .passes = passes,
        .context = context,
        .first_steps = mem_alloc(size_area(size), 1),
        .queue = mem_resize(NULL, size_area(size), sizeof *flood->queue),
        .count = 1,
        .ring_end = 1,
    };
    flood->queue[0] = (uint16_t)size_index(size, origin);
    flood->first_steps[flood->queue[0]] = AT_ORIGIN;
}

static void reach(struct flood *flood, struct pos from, enum dir dir, uint8_t first_step)
{
    struct pos pos = pos_step(from, dir);
    size_t index = size_index(flood->size, pos);
    if (!flood->passes(flood->context, pos)) {
        flood->first_steps[index] = BLOCKED;
        return;
    }
    flood->first_steps[index] = first_step == AT_ORIGIN ? (uint8_t)(dir + 1) : first_step;
    flood->queue[flood->count++] = (uint16_t)index;
}

void flood_bar(struct flood *flood, struct pos pos)
{
    uint8_t *first_step = &flood->first_steps[size_index(flood->size, pos)];
    if (!*first_step)
        *first_step = BLOCKED;
}

/* Written out, since this is where the rules spend most of their time. */
bool flood_next(struct flood *flood, struct pos *pos)
{
    if (flood->done == flood->count)
        return false;
    if (flood->done == flood->ring_end) {
        flood->steps++;
        flood->ring_end = flood->count;
    }
    size_t index = flood->queue[flood->done++];
    struct pos from = size_pos(flood->size, index);
    const uint8_t *here = &flood->first_steps[index];
    ptrdiff_t row = flood->size.width;
    bool north = from.y > 0;
    bool west = from.x > 0;
    bool east = from.x + 1 < flood->size.width;
    bool south = from.y + 1 < flood->size.height;
    if (north && !here[-row])
        reach(flood, from, DIR_N, *here);
    if (west && !here[-1])
        reach(flood, from, DIR_W, *here);
    if (east && !here[1])
        reach(flood, from, DIR_E, *here);
    if (south && !here[row])
        reach(flood, from, DIR_S, *here);
    if (north && west && !here[-row - 1])
        reach(flood, from, DIR_NW, *here);
    if (north && east && !here[-row + 1])
        reach(flood, from, DIR_NE, *here);
    if (south && west && !here[row - 1])
        reach(flood, from, DIR_SW, *here);
    if (south && east && !here[row + 1])
        reach(flood, from, DIR_SE, *here);
    *pos = from;
    return true;
}

enum dir flood_first_step(const struct flood *flood, struct pos pos)
{
    return (enum dir)(flood->first_steps[size_index(flood->size, pos)] - 1);
}

void flood_end(struct flood *flood)
{
    free(flood->first_steps);
    free(flood->queue);
}
