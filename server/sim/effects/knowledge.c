/* Effects that teach the party something. */
#include "server/sim/effects/kinds.h"
#include "server/sim/map/features.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"

static bool borders_open_space(const struct floor *floor, struct pos pos)
{
    for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++)
        if (floor_is_clear(floor, pos_step(pos, dir)))
            return true;
    return false;
}

/* Things are mapped with the walls, or exploring would pass them by. */
void effect_map(const struct impact *impact)
{
    struct floor *floor = impact->floor;
    for (size_t i = 0; i < size_area(floor->size); i++) {
        struct pos pos = size_pos(floor->size, i);
        if (borders_open_space(floor, pos))
            sight_learn(floor, pos, code_of_cell(floor, i, true));
    }
    sight_learn_things(floor);
    impact_report(impact, "discovery", TONE_GOOD, "The plan of the floor becomes clear.", NULL, 0);
}

void effect_reveal(const struct impact *impact)
{
    features_reveal(impact->world, impact->floor, impact->on->pos, impact->amount, NULL);
}

void effect_identify(const struct impact *impact)
{
    VEC_EACH (const struct item, item, &actor_character(impact->on)->pack)
        item_identify(impact->world, item->def);
}
