/* Staying put: `wait`, `search`, and `rest` until there is nothing more to gain. */
#include "server/sim/commands/chore_safety.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/features.h"
#include "server/sim/map/hazard.h"
#include "server/sim/training/hooks.h"
#include "server/sim/world/cuts.h"

enum { SEARCH_RADIUS = 3 };

static bool always(struct action *action)
{
    (void)action;
    return true;
}

/* A turn that is lost to being stunned is played as a wait, and so is a follower's at their
 * leader's side. Neither is the player's choice. */
static void wait_apply(struct action *action)
{
    if (!action->who->stun_spent && !action->who->following)
        hooks_raise(action->world, action->who, HOOK_WAIT, NULL, action->who->actor.pos);
}

/* It also picks up what lies underfoot, which is how a player takes back what they dropped. */
static void search_apply(struct action *action)
{
    int found =
        world_rules_before(action->world, 2) ? 0 : pack_pick_up(action->world, action->who, true);
    if (features_reveal(action->world, action->floor, action->who->actor.pos, SEARCH_RADIUS,
                        action->who) == 0 &&
        found == 0)
        news_say(action->world, action->who, "message",
                 "You search, and find nothing hidden nearby.");
}

static bool is_rested(const struct world *world, const struct character *who)
{
    return who->actor.hp >= cuts_rested_hp(world, who) &&
           (who->cooldown == 0 || !cuts_allow_recharge(world, who)) &&
           !actor_needs_cure(&who->actor);
}

static bool rest_check(struct action *action)
{
    const struct monster *threat = hazard_threat(action->world, action->who, MOODS_AWAKE);
    if (threat)
        return chore_safety_refuse_threat(action, threat);
    const struct character *who = action->who;
    if (is_rested(action->world, who))
        return action_refuse(action, "rested", "You are %s.",
                             who->actor.hp == who->actor.max_hp && who->cooldown == 0
                                 ? "well rested"
                                 : "as rested as Budget Cuts allow");
    return chore_safety_check(action);
}

const struct command_def command_wait = {.check = always, .apply = wait_apply};
const struct command_def command_search = {.check = always, .apply = search_apply};
const struct command_def command_rest = {
    .check = rest_check, .apply = step_apply, .is_chore = true};
