#include "server/sim/building/circuits.h"

#include "common/base/mem.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"

enum { CELL_WORK = 10 };

bool circuits_conduct(const struct floor *floor, struct pos pos)
{
    LAYERS_EACH (def, floor, pos)
        if (def->conducts)
            return true;
    return false;
}

static bool conducts(const void *floor, struct pos pos)
{
    return circuits_conduct(floor, pos);
}

void circuits_begin_walk(struct flood *flood, const struct floor *floor, struct pos origin)
{
    flood_begin(flood, floor->size, origin, conducts, floor);
}

bool circuits_is_charge(const struct floor *floor, const struct material_def *air)
{
    VEC_EACH (const int, index, &floor->palette)
        if (floor->campaign->materials.at[*index].charges == air - floor->campaign->materials.at)
            return true;
    return false;
}

/* `charges` holds a material's index plus one for each cell, and `queue` has room for every cell.
 * It is no flood, which would cost the whole floor again for each of thousands of cables. */
static void trace(const struct floor *floor, size_t source, int charge, uint8_t *charges,
                  uint16_t *queue)
{
    size_t count = 0;
    for (size_t done = 0, from = source;; from = queue[done++]) {
        for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++) {
            struct pos pos = pos_step(size_pos(floor->size, from), dir);
            if (!size_holds(floor->size, pos) || charges[size_index(floor->size, pos)] ||
                !circuits_conduct(floor, pos))
                continue;
            charges[size_index(floor->size, pos)] = (uint8_t)(charge + 1);
            queue[count++] = (uint16_t)size_index(floor->size, pos);
        }
        if (done == count)
            return;
    }
}

/* What each cell should carry, as trace() gives it. The caller frees it. */
static uint8_t *find_charges(const struct floor *floor)
{
    size_t area = size_area(floor->size);
    uint8_t *charges = mem_alloc(area, 1);
    uint16_t *queue = mem_resize(NULL, area, sizeof *queue);
    for (size_t i = 0; floor->census.charging && i < area; i++)
        if (floor->marks[i] & MARK_MATERIAL)
            LAYERS_EACH (def, floor, size_pos(floor->size, i))
                if (def->charges != DEF_NONE && layers_is_working(floor, def) && !charges[i])
                    trace(floor, i, def->charges, charges, queue);
    free(queue);
    return charges;
}

/* Returns whether the cell is now as it should be. */
static bool update_cell(const struct cause *cause, struct pos pos, int charge)
{
    struct floor *floor = cause->floor;
    const struct material_def *air = layers_at(floor, pos, LAYER_AIR);
    if (charge == DEF_NONE) {
        if (air && circuits_is_charge(floor, air))
            layers_remove(floor, pos, LAYER_AIR);
        return true;
    }
    const struct material_def *def = &floor->campaign->materials.at[charge];
    if (air == def || !layers_have_room(floor, pos, def))
        return true;
    if (!reactions_may_place(cause, pos, def) || !reactions_afford_change(cause))
        return false;
    layers_put(floor, pos, def, def->lasts, reactions_instigator(cause));
    return true;
}

static bool has_had_source(const struct floor *floor)
{
    VEC_EACH (const int, index, &floor->palette)
        if (floor->campaign->materials.at[*index].charges != DEF_NONE)
            return true;
    return false;
}

void circuits_update(const struct cause *cause)
{
    struct floor *floor = cause->floor;
    size_t area = size_area(floor->size);
    bool has_charge = floor->layers[LAYER_AIR] && has_had_source(floor);
    if (!floor->census.charging && !has_charge) {
        floor->circuits_are_stale = false;
        return;
    }
    if (!work_afford(cause->world, WORK_EFFECTS, CELL_WORK * area))
        return;
    uint8_t *charges = find_charges(floor);
    bool is_done = true;
    for (size_t i = 0; i < area; i++)
        if (charges[i] || (has_charge && floor->layers[LAYER_AIR][i]))
            is_done &= update_cell(cause, size_pos(floor->size, i), charges[i] - 1);
    free(charges);
    floor->circuits_are_stale = !is_done;
}

void circuits_switch_power(const struct cause *cause)
{
    struct floor *floor = cause->floor;
    floor->power_is_off = !floor->power_is_off;
    floor->circuits_are_stale = floor->sight_is_stale = true;
    news_heard(cause->world, floor,
               (struct report){.kind = "terrain",
                               .tone = TONE_WARNING,
                               .text = floor->power_is_off
                                           ? "The lights go out, and everything stops humming."
                                           : "The power comes back on."});
}
