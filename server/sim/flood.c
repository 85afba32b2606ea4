#include "server/sim/flood.h"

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
    };
    flood->queue[0] = (uint16_t)size_index(size, origin);
    flood->first_steps[flood->queue[0]] = AT_ORIGIN;
}

bool flood_next(struct flood *flood, struct pos *pos)
{
    static const enum dir order[DIR_COUNT] = {DIR_N,  DIR_W,  DIR_E,  DIR_S,
                                              DIR_NW, DIR_NE, DIR_SW, DIR_SE};
    if (flood->done == flood->count)
        return false;
    size_t from = flood->queue[flood->done++];
    uint8_t first_step = flood->first_steps[from];
    *pos = size_pos(flood->size, from);
    for (int i = 0; i < DIR_COUNT; i++) {
        struct pos next = pos_step(*pos, order[i]);
        if (!size_holds(flood->size, next))
            continue;
        size_t index = size_index(flood->size, next);
        if (flood->first_steps[index])
            continue;
        if (!flood->passes(flood->context, next)) {
            flood->first_steps[index] = BLOCKED;
            continue;
        }
        flood->first_steps[index] = first_step == AT_ORIGIN ? (uint8_t)(order[i] + 1) : first_step;
        flood->queue[flood->count++] = (uint16_t)index;
    }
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
