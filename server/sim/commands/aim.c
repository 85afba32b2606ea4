/* Where a missile or a bolt would go. It passes through friends and over objects that it is not
 * aimed at, and stops at the first monster, unless it is an ability that goes overhead. */
#include "server/sim/commands/commands.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/reach.h"

static const struct monster *nearest_target(const struct action *action, int range)
{
    struct pos from = action->who->actor.pos;
    const struct monster *nearest = NULL;
    for (size_t i = 0; i < action->floor->monsters.count; i++) {
        const struct monster *monster = action->floor->monsters.at[i];
        struct pos pos = monster->actor.pos;
        if (sight_has_monster(action->who, monster) && pos_distance(from, pos) <= range &&
            reach_has_line(action->floor, from, pos) &&
            (!nearest ||
             pos_distance_squared(from, pos) < pos_distance_squared(from, nearest->actor.pos)))
            nearest = monster;
    }
    return nearest;
}

bool aim_check(struct action *action, int range)
{
    struct pos from = action->who->actor.pos;
    struct pos aim = action->command->target;
    if (!action->command->has_target) {
        const struct monster *nearest = nearest_target(action, range);
        if (!nearest)
            return action_refuse(action, "no_target",
                                 "You have no clear shot at anything within %d cells.", range);
        aim = nearest->actor.pos;
    }
    if (!size_holds(action->floor->size, aim) || pos_equal(aim, from))
        return action_refuse(action, "no_target", "Aim at another cell on the map.");
    bool overhead = action->command->kind == COMMAND_ABILITY && action->who->kit->overhead;
    action->target = from;
    for (int step = 1;
         step <= int_min(range, pos_distance(from, aim)) && (overhead || !action->foe); step++) {
        struct pos pos = line_at(from, aim, step);
        action->foe = floor_monster_at(action->floor, pos);
        if (!action->foe && !floor_is_clear(action->floor, pos))
            break;
        if (action->foe || floor_is_open(action->floor, pos) ||
            (pos_equal(pos, aim) && floor_marked(action->floor, pos, MARK_OBJECT)))
            action->target = pos;
    }
    action->foe = floor_monster_at(action->floor, action->target);
    return true;
}
