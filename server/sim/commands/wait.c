/* Staying put: `wait`, `search`, and `rest` until there is nothing more to gain. */
#include "server/sim/commands/commands.h"
#include "server/sim/fixtures.h"
#include "server/sim/sight.h"

enum { SEARCH_RADIUS = 3 };

static bool always(struct action *action)
{
    (void)action;
    return true;
}

static void search_apply(struct action *action)
{
    if (fixtures_reveal(action->world, action->floor, action->who->actor.pos, SEARCH_RADIUS,
                        action->who) == 0)
        news_say(action->world, action->who, "message",
                 "You search, and find nothing hidden nearby.");
}

static bool is_rested(const struct character *who)
{
    const int *status = who->actor.status;
    return who->actor.hp == who->actor.max_hp && who->cooldown == 0 && !status[STATUS_POISONED] &&
           !status[STATUS_CONFUSED] && !status[STATUS_BLIND] && !status[STATUS_SLOWED];
}

static bool rest_check(struct action *action)
{
    const struct floor *floor = action->floor;
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (sight_has_monster(action->who, floor->monsters.at[i]) &&
            floor->monsters.at[i]->mood != MOOD_ASLEEP)
            return action_refuse(action, "danger", "Not with the %s about.",
                                 floor->monsters.at[i]->def->name);
    return !is_rested(action->who) || action_refuse(action, "rested", "You are well rested.");
}

const struct command_def command_wait = {.check = always, .apply = step_apply};
const struct command_def command_search = {.check = always, .apply = search_apply};
const struct command_def command_rest = {
    .check = rest_check, .apply = step_apply, .is_chore = true};
