/* `run`: straight on, and round a hallway's bends, until there is a choice to make. */
#include "server/sim/commands/route.h"
#include "server/sim/map/sight.h"

static bool run_check(struct action *action)
{
    const struct command *command = action->command;
    enum dir dir = command->has_dir ? command->dir : action->who->heading;
    if ((unsigned)dir >= DIR_COUNT)
        return action_refuse(action, "no_direction", "Say which way to run.");
    if (!route_is_safe(action->floor, pos_step(action->who->actor.pos, dir)))
        return action_refuse(action, "blocked", "You cannot run that way.");
    return route_step_check(action, dir);
}

/* The one way on from a cell in a hallway; DIR_NONE anywhere else. */
static enum dir hallway_turn(const struct floor *floor, struct pos pos, enum dir heading)
{
    enum dir way = DIR_NONE;
    int open = 0;
    int ways = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        if (!route_is_safe(floor, pos_step(pos, dir)))
            continue;
        open++;
        if (dir % 2 == 0 && dir != dir_turn(heading, DIR_COUNT / 2)) {
            way = dir;
            ways++;
        }
    }
    return open <= 3 && ways == 1 ? way : DIR_NONE;
}

static bool has_side_opening(const struct floor *floor, struct pos pos, enum dir heading)
{
    for (int side = -1; side <= 1; side += 2)
        if (route_is_safe(floor, pos_step(pos, dir_turn(heading, 2 * side))) &&
            !route_is_safe(floor, pos_step(pos, dir_turn(heading, 3 * side))))
            return true;
    return false;
}

static void run_apply(struct action *action)
{
    const struct floor *floor = action->floor;
    step_apply(action);
    sight_remember(action->world, action->floor);
    struct pos pos = action->target;
    enum dir turn = hallway_turn(floor, pos, action->dir);
    enum dir heading = turn == DIR_NONE ? action->dir : turn;
    enum terrain underfoot = floor_terrain(floor, pos);
    action->who->heading = heading;
    if (!terrain_defs[underfoot].bare || !route_is_safe(floor, pos_step(pos, heading)) ||
        !floor_is_open(floor, pos_step(pos, heading)) ||
        (turn == DIR_NONE && has_side_opening(floor, pos, heading)))
        action->stop = "arrived";
}

const struct command_def command_run = {.check = run_check, .apply = run_apply, .is_chore = true};
