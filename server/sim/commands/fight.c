/* `fight`: attack the nearest enemy in sight, or close in on it. */
#include "server/sim/commands/route.h"
#include "server/sim/reach.h"
#include "server/sim/sight.h"

/* Of those at hand, the one nearest to falling. */
static enum dir weakest_neighbour(const struct action *action, enum dir first)
{
    const struct monster *weakest = NULL;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        const struct monster *monster =
            floor_monster_at(action->floor, pos_step(action->who->actor.pos, dir));
        if (monster && (!weakest || monster->actor.hp < weakest->actor.hp)) {
            weakest = monster;
            first = dir;
        }
    }
    return first;
}

static bool refuse_unreachable(struct action *action, const struct monster *monster)
{
    const struct character *friend = reach_holder(action->world, action->floor, monster);
    if (friend && friend != action->who && pos_distance(friend->actor.pos, monster->actor.pos) == 1)
        return action_refuse(action, "no_target",
                             "%s is between you and the %s. Walk into them to take their place.",
                             friend->name, monster->def->name);
    return action_refuse(action, "no_target", "You see no safe way to get at the %s.",
                         monster->def->name);
}

static bool fight_check(struct action *action)
{
    enum dir dir = route_to_enemy(action);
    const struct monster *seen = sight_nearest_monster(action->floor, action->who);
    if (!seen)
        return action_refuse(action, "no_target", "There is no enemy in sight.");
    if (dir == DIR_NONE)
        return refuse_unreachable(action, seen);
    if (character_is_low(action->who) && !action->command->force)
        return action_refuse(action, "hurt", "You are badly hurt. Heal, run, or insist.");
    dir = weakest_neighbour(action, dir);
    if (floor_monster_at(action->floor, pos_step(action->who->actor.pos, dir)))
        return step_check(action, dir);
    return route_step_check(action, dir);
}

const struct command_def command_fight = {.check = fight_check, .apply = step_apply};
