/* `travel`: to a known cell or to a friend; or up to it, where nobody could stand on it. */
#include "server/sim/commands/chore_safety.h"
#include "server/sim/commands/route.h"
#include "server/sim/map/legend.h"

static struct pos destination(const struct action *action)
{
    const struct command *command = action->command;
    return command->player ? world_character(action->world, command->player)->actor.pos
                           : command->target;
}

static bool is_there(const struct action *action, struct pos pos)
{
    const struct floor *floor = action->floor;
    struct pos goal = destination(action);
    int distance = pos_distance(pos, goal);
    if (distance != 1)
        return distance == 0;
    return !route_is_safe(floor, goal) ||
           (floor_marked(floor, goal, MARK_IN_SIGHT) && floor_marked(floor, goal, MARK_ACTOR) &&
            !pos_equal(goal, action->who->actor.pos));
}

/* Toward a friend on another floor, it takes the stairs. */
static struct command stairs_toward(const struct action *action)
{
    const struct character *friend = world_character(action->world, action->command->player);
    return (struct command){.kind = COMMAND_STAIRS, .back = friend->floor < action->floor->number};
}

static bool is_elsewhere(const struct action *action)
{
    int id = action->command->player;
    return id && world_character(action->world, id)->floor != action->floor->number;
}

static bool travel_check(struct action *action)
{
    const struct command *command = action->command;
    const struct floor *floor = action->floor;
    if (command->player && !action_find_friend(action))
        return false;
    if (is_elsewhere(action)) {
        struct command stairs = stairs_toward(action);
        action->command = &stairs;
        bool allowed = command_stairs.check(action);
        action->command = command;
        return allowed;
    }
    if (!command->player &&
        (!command->has_target || !size_holds(floor->size, command->target) ||
         floor->memory[size_index(floor->size, command->target)] == CODE_UNKNOWN))
        return action_refuse(action, "no_path", "Nobody has seen that place.");
    /* A follower waits once they have arrived, and so must be safe where they stand. */
    if (is_there(action, action->who->actor.pos))
        return (!action->who->following || chore_safety_check(action)) &&
               action_refuse(action, "arrived", "You are there.");
    enum dir dir = route_toward(action, is_there).dir;
    if (dir == DIR_NONE)
        return action_refuse(action, "no_path",
                             "You know no safe way there. Explore, or go by hand.");
    return route_step_check(action, dir);
}

static void travel_apply(struct action *action)
{
    const struct command *command = action->command;
    if (is_elsewhere(action)) {
        struct command stairs = stairs_toward(action);
        action->command = &stairs;
        step_apply(action);
        action->command = command;
        return;
    }
    step_apply(action);
    if (is_there(action, action->who->actor.pos))
        action->stop = "arrived";
}

const struct command_def command_travel = {
    .check = travel_check, .apply = travel_apply, .is_chore = true};
