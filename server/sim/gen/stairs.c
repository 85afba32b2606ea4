/* The stairs. The way onward is in a room, among the farthest third of the floor. Where there is a
 * choice of two, they stand close together, so that whoever finds one finds both. */
#include <limits.h>

#include "server/sim/gen/blueprint.h"

#include "server/sim/gen/gen.h"

enum { OTHER_ROOM_COST = 20 };

/* The cell beside `stairs` for their sign, if there is one. */
static bool find_sign_post(const struct blueprint *blueprint, struct pos stairs, struct pos *post)
{
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
        *post = pos_step(stairs, dir);
        if (blueprint_can_block(blueprint, *post))
            return true;
    }
    return false;
}

static bool suits_stairs(const struct blueprint *blueprint, struct pos pos, bool has_sign)
{
    struct pos post;
    return blueprint_marked(blueprint, pos, MARK_ROOM) && blueprint_can_block(blueprint, pos) &&
           (!has_sign || find_sign_post(blueprint, pos, &post));
}

static void put_stairs(struct blueprint *blueprint, struct pos pos,
                       const struct department_def *destination)
{
    struct pos post;
    if (destination && find_sign_post(blueprint, pos, &post)) {
        struct placement *sign = blueprint_place_blocker(blueprint, PLACE_SIGNPOST, post);
        sign->def = DEF_NONE;
        sign->text = destination->sign;
    }
    blueprint_set(blueprint, pos, TERRAIN_STAIRS_NEXT);
    blueprint_mark(blueprint, pos, MARK_TAKEN);
}

static bool share_a_room(const struct blueprint *blueprint, struct pos a, struct pos b)
{
    for (int i = 0; i < blueprint->room_count; i++)
        if (rect_holds(blueprint->rooms[i], a))
            return rect_holds(blueprint->rooms[i], b);
    return false;
}

static void add_second_stairs(struct blueprint *blueprint, struct pos first,
                              const struct department_def *destination)
{
    int least_cost = INT_MAX;
    struct pos best = first;
    for (int i = 0; i < blueprint->reached_count; i++) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        int cost = abs(pos.x - first.x) + 2 * abs(pos.y - first.y) +
                   (share_a_room(blueprint, first, pos) ? 0 : OTHER_ROOM_COST);
        if (cost < least_cost && pos_distance(pos, first) >= GEN_FORK_DISTANCE_MIN &&
            suits_stairs(blueprint, pos, true)) {
            least_cost = cost;
            best = pos;
        }
    }
    if (least_cost < INT_MAX)
        put_stairs(blueprint, best, destination);
}

void stairs_add(struct blueprint *blueprint, const struct department_def *const fork[2])
{
    blueprint_set(blueprint, blueprint->plan->start, TERRAIN_STAIRS_BACK);
    if (blueprint->plan->lair.size.width) /* It has brought the way onward with it. */
        return;
    int nearest = blueprint->reached_count * 2 / 3;
    for (int i = rng_range(blueprint->rng, nearest, blueprint->reached_count - 1); i > 0; i--) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        if (!suits_stairs(blueprint, pos, fork[0] != NULL))
            continue;
        put_stairs(blueprint, pos, fork[0]);
        if (fork[0]) {
            add_second_stairs(blueprint, pos, fork[1]);
            blueprint_flood(blueprint);
        }
        return;
    }
}
