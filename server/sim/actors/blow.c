#include "server/sim/actors/blow.h"

#include "server/sim/building/layers.h"
#include "server/sim/map/fov.h"

int blow_radius(const struct behaviour *behaviour)
{
    return behaviour->shape == SHAPE_DIAMOND ? int_min(behaviour->radius, BLOW_RADIUS_MAX)
                                             : int_min(behaviour->range, FOV_RADIUS_MAX);
}

/* It goes on past its target. A charge ends at whatever would stop feet, and a line only at what
 * would stop a missile. */
static bool is_on_line(const struct floor *floor, const struct behaviour *behaviour,
                       const struct blow *blow, struct pos pos)
{
    int steps = pos_distance(blow->origin, pos);
    if (steps == 0 || steps > behaviour->range || pos_equal(blow->origin, blow->centre) ||
        !pos_equal(line_at(blow->origin, blow->centre, steps), pos))
        return false;
    for (int step = 1; step <= steps; step++) {
        struct pos cell = line_at(blow->origin, blow->centre, step);
        if (!(behaviour->shape == SHAPE_CHARGE ? floor_is_open : floor_is_clear)(floor, cell))
            return false;
    }
    return true;
}

bool blow_marks(const struct floor *floor, const struct behaviour *behaviour,
                const struct blow *blow, struct pos pos)
{
    int radius = blow_radius(behaviour);
    if (pos_distance(pos, blow->centre) > radius)
        return false;
    switch (behaviour->shape) {
    case SHAPE_DIAMOND: /* So that one diagonal step escapes a radius of 1. */
        return abs(pos.x - blow->centre.x) + abs(pos.y - blow->centre.y) <= radius;
    case SHAPE_TERRAIN:
        return layers_hold(floor, pos, behaviour->material);
    default:
        return is_on_line(floor, behaviour, blow, pos);
    }
}

static const struct behaviour *behaviour_of(const struct monster *monster)
{
    return &monster->def->behaviours.at[monster->blow.behaviour];
}

int monster_blow_radius(const struct monster *monster)
{
    return blow_radius(behaviour_of(monster));
}

bool monster_blow_covers(const struct floor *floor, const struct monster *monster, struct pos pos)
{
    return monster->blow.target && blow_marks(floor, behaviour_of(monster), &monster->blow, pos);
}
