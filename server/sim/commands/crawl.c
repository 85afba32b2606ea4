/* What `move` and `give` come to for a player who is down: a crawl of one cell, or an item passed
 * to a friend. A standing friend's action allows one of them, and allowances do not add up. Neither
 * takes time, so no monster answers, and nothing is trodden on, opened or picked up. */
#include "server/sim/commands/commands.h"
#include "server/sim/map/hazard.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/rescue.h"
#include "server/sim/world/script.h"

static bool strength_check(struct action *action)
{
    action->free = true;
    return rescue_may_stir(action->world, action->who) ||
           action_refuse(
               action, "down",
               "You are down. You can crawl, or pass something, each time a friend acts.");
}

/* Whoever revives them steps onto their cell, so that must be safe. */
static bool is_safe(const struct action *action)
{
    struct hazards hazards = hazards_survey(action->world, action->who);
    enum hazard hazard = hazard_at(&hazards, action->target);
    hazards_free(&hazards);
    return !hazard && !script_awaits(action->world, action->floor, RULE_ON_STEP, action->target);
}

static bool crawl_check(struct action *action)
{
    const struct command *command = action->command;
    if (!command->has_dir || (unsigned)command->dir >= DIR_COUNT)
        return command_move.check(action);
    if (!strength_check(action))
        return false;
    action->target = pos_step(action->who->actor.pos, command->dir);
    if (!floor_is_free(action->floor, action->target))
        return action_refuse(action, "blocked", "You can crawl only onto clear floor.");
    return is_safe(action) ||
           action_refuse(action, "hazard", "That is no place to lie. Crawl another way.");
}

static void crawl_apply(struct action *action)
{
    action->who->stirred_tick = action->world->tick;
    floor_move(action->floor, &action->who->actor, action->target);
    sight_update(action->world, action->floor);
}

static bool pass_check(struct action *action)
{
    return strength_check(action) && command_give.check(action);
}

static void pass_apply(struct action *action)
{
    action->who->stirred_tick = action->world->tick;
    command_give.apply(action);
}

const struct command_def command_crawl = {
    .check = crawl_check, .apply = crawl_apply, .while_down = true};
const struct command_def command_pass = {
    .check = pass_check, .apply = pass_apply, .while_down = true};
