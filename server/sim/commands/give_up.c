/* `giveUp`: ends the character, standing or down, with a score. */
#include "server/sim/actors/death.h"
#include "server/sim/commands/commands.h"

static bool give_up_check(struct action *action)
{
    action->free = true;
    return true;
}

static void give_up_apply(struct action *action)
{
    death_give_up(action->world, action->who);
}

const struct command_def command_give_up = {
    .check = give_up_check, .apply = give_up_apply, .while_down = true};
