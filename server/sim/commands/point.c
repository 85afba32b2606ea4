/* `point`: marks a known cell on the party's screens for a few turns. */
#include "server/sim/commands/commands.h"
#include "server/sim/map/legend.h"

enum { POINTER_TURNS = 12 };

static bool point_check(struct action *action)
{
    const struct floor *floor = action->floor;
    action->free = true;
    action->target = action->command->target;
    if (!action->command->has_target || !size_holds(floor->size, action->target) ||
        floor->memory[size_index(floor->size, action->target)] == CODE_UNKNOWN)
        return action_refuse(action, "no_target", "Point at a cell that the party has seen.");
    return true;
}

static void point_apply(struct action *action)
{
    const struct floor *floor = action->floor;
    struct character *who = action->who;
    const struct monster *monster = floor_monster_at(floor, action->target);
    bool at_monster = monster && floor_marked(floor, action->target, MARK_IN_SIGHT);
    who->pointer = action->target;
    who->pointer_turns = POINTER_TURNS;
    news_heard(action->world, floor,
               (struct report){.kind = "point",
                               .by = &who->actor,
                               .at = &action->target,
                               .text = "{By} {by:point} at the {what}.",
                               .what = at_monster ? monster->def->name
                                                  : code_name_known(floor, action->target)});
}

const struct command_def command_point = {
    .check = point_check, .apply = point_apply, .while_down = true};
