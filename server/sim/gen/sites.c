/* Where on a floor things may go. */
#include "server/sim/gen/blueprint.h"

/* Far enough that a monster's whole group is out of reach of those who arrive. */
enum { CALM_RADIUS = 10 };

/* The stride is a prime above the area. */
struct pos blueprint_next_cell(const struct blueprint *blueprint, int *at)
{
    enum { STRIDE = 7919 };
    *at = (*at + STRIDE) % blueprint->reached_count;
    return blueprint_pos(blueprint->reached[*at]);
}

bool blueprint_find(struct blueprint *blueprint, cell_test *test, struct pos *pos)
{
    int at = rng_below(blueprint->rng, blueprint->reached_count);
    for (int i = 0; i < blueprint->reached_count; i++) {
        *pos = blueprint_next_cell(blueprint, &at);
        if (test(blueprint, *pos))
            return true;
    }
    return false;
}

static bool is_bare(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_terrain(blueprint, pos) == TERRAIN_FLOOR &&
           !blueprint_marked(blueprint, pos, MARK_TAKEN | MARK_DOORWAY | MARK_SEALED);
}

bool blueprint_suits_loot(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_marked(blueprint, pos, MARK_ROOM) && is_bare(blueprint, pos);
}

bool blueprint_suits_monster(const struct blueprint *blueprint, struct pos pos)
{
    return pos_distance(pos, blueprint->plan->start) > CALM_RADIUS && is_bare(blueprint, pos);
}

bool blueprint_suits_furniture(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_marked(blueprint, pos, MARK_ROOM) && blueprint_can_block(blueprint, pos) &&
           blueprint_terrain(blueprint, pos_step(pos, DIR_N)) == TERRAIN_WALL &&
           blueprint_is_open(blueprint, pos_step(pos, DIR_S));
}
