/* What the second in a corridor can do: reach past the friend in front. `fight` comes down to this
 * lighter blow where it cannot close in, and `shove` staggers from the same place. The monster
 * cannot answer either, so the blow obeys the stand-off as a shot does. */
#include "server/sim/actors/combat.h"
#include "server/sim/commands/commands.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/cover.h"
#include "server/sim/time/reach.h"

enum { JAB_POWER = 60 };

static struct character *friend_between(const struct action *action, const struct monster *monster)
{
    const struct character *who = action->who;
    if (!monster || monster->mood != MOOD_HUNTING || !sight_has_monster(who, monster) ||
        pos_distance(who->actor.pos, monster->actor.pos) != 2)
        return NULL;
    WORLD_EACH_CHARACTER (friend, action->world)
        if (character_stands_on(friend, who->floor) &&
            pos_distance(friend->actor.pos, who->actor.pos) == 1 &&
            pos_distance(friend->actor.pos, monster->actor.pos) == 1)
            return friend;
    return NULL;
}

bool jab_find_foe(struct action *action)
{
    const struct command *command = action->command;
    if (world_rules_before(action->world, 2) || action->who->actor.status[STATUS_CONFUSED])
        return false;
    for (size_t i = 0; i < action->floor->monsters.count; i++) {
        struct monster *monster = action->floor->monsters.at[i];
        struct character *friend = friend_between(action, monster);
        if (!friend || (command->has_target && !pos_equal(command->target, monster->actor.pos)) ||
            (action->foe && !fight_prefers(action, monster, action->foe)))
            continue;
        action->foe = monster;
        action->friend = friend;
        action->target = monster->actor.pos;
    }
    return action->foe != NULL;
}

static bool jab_check(struct action *action)
{
    if (!action->foe && !jab_find_foe(action))
        return action_refuse(action, "no_target", "There is nothing to reach past a friend.");
    action->step = STEP_ATTACK;
    const struct character *holder =
        reach_standoff(action->world, action->floor, action->foe, action->who);
    return !holder || cover_check(action, holder);
}

static void jab_apply(struct action *action)
{
    struct character *who = action->who;
    who->teamwork.jabs = capped_sum(who->teamwork.jabs, 1);
    action_report(action, "{By} {by:reach} past {on}.", NULL);
    combat_melee(action->world, action->floor, who, action->foe, JAB_POWER);
}

const struct command_def command_jab = {.check = jab_check, .apply = jab_apply, .can_cover = true};
