/* `follow`: from now on, take a step for each of a friend's actions. turn.c takes those steps. */
#include "server/sim/commands/chore_safety.h"
#include "server/sim/map/hazard.h"

/* Each floor between counts as further than any distance on one. */
static int separation(const struct character *a, const struct character *b)
{
    return abs(a->floor - b->floor) * MAP_SIDE_MAX + pos_distance(a->actor.pos, b->actor.pos);
}

static bool find_nearest_friend(struct action *action)
{
    const struct character *who = action->who;
    WORLD_EACH_CHARACTER (friend, action->world)
        if (friend != who && character_stands_on(friend, friend->floor) &&
            (!action->friend || separation(who, friend) < separation(who, action->friend)))
            action->friend = friend;
    return action->friend || action_refuse(action, "no_friend", "There is nobody to follow.");
}

static bool follow_check(struct action *action)
{
    action->free = true;
    if (!(action->command->player ? action_find_friend(action) : find_nearest_friend(action)))
        return false;
    if (action->friend->life == LIFE_DOWN)
        return action_refuse(action, "no_friend", "%s is down. Go and help them up.",
                             action->friend->name);
    const struct monster *threat = hazard_threat(action->world, action->who, MOODS_ALL);
    return !threat || chore_safety_refuse_threat(action, threat);
}

static void follow_apply(struct action *action)
{
    action->who->following = action->friend->actor.id;
    news_to_party(action->world, (struct report){.kind = "party",
                                                 .by = &action->who->actor,
                                                 .on = &action->friend->actor,
                                                 .text = "{By} {by:follow} {on}."});
}

const struct command_def command_follow = {.check = follow_check, .apply = follow_apply};
