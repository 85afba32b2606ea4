/* `fight`: attack the nearest enemy in sight, or close in on it, even where the way round takes
 * it out of sight. */
#include "common/base/str.h"
#include "server/sim/commands/chore_safety.h"
#include "server/sim/commands/route.h"
#include "server/sim/map/hazard.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/set_up.h"
#include "server/sim/time/reach.h"

bool fight_prefers(const struct action *action, const struct monster *a, const struct monster *b)
{
    bool pays_off = set_up_partner(action->world, a, action->who) != NULL;
    if (pays_off != (set_up_partner(action->world, b, action->who) != NULL))
        return pays_off;
    return a->actor.hp < b->actor.hp;
}

static enum dir best_neighbour(const struct action *action, enum dir first)
{
    const struct monster *best = NULL;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        const struct monster *monster =
            floor_monster_at(action->floor, pos_step(action->who->actor.pos, dir));
        if (monster && (!best || fight_prefers(action, monster, best))) {
            best = monster;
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
    return action_refuse(action, "no_target",
                         "You know no safe way to the %s. Shoot it, or leave it be.",
                         monster->def->name);
}

static bool refuse_without_route(struct action *action)
{
    const struct monster *seen = sight_nearest_monster(action->floor, action->who);
    if (seen)
        return refuse_unreachable(action, seen);
    const struct monster *shown = route_shown_hunter(action);
    if (shown)
        return action_refuse(action, "no_target", "You know no safe way to the %s.",
                             shown->def->name);
    return action_refuse(action, "no_target", "There is no enemy in sight.");
}

/* A blow that is aimed at this player falls once they have acted, so they may as well wait for it.
 * One that is aimed at a friend may hang for as long as the friend thinks. */
static bool is_barred_by_own_blow(const struct action *action, struct route route)
{
    struct pos next = pos_step(action->who->actor.pos, route.dir);
    for (size_t i = 0; route.is_barred && i < action->floor->monsters.count; i++) {
        const struct monster *monster = action->floor->monsters.at[i];
        if (monster->blow.target == action->who->actor.id &&
            monster_blow_covers(action->floor, monster, next))
            return true;
    }
    return false;
}

static bool fight_step_check(struct action *action, struct route route)
{
    enum dir dir = best_neighbour(action, route.dir);
    if (floor_monster_at(action->floor, pos_step(action->who->actor.pos, dir)))
        return step_check(action, dir) && chore_safety_check(action);
    if (is_barred_by_own_blow(action, route))
        return chore_safety_check(action);
    return route_step_check(action, dir);
}

static bool is_at_hand(const struct action *action, struct pos pos)
{
    for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++)
        if (floor_monster_at(action->floor, pos_step(pos, dir)))
            return true;
    return false;
}

/* A blow past a friend is better than a long way round, but not than one step. */
static bool would_jab(struct action *action, struct route route)
{
    struct pos here = action->who->actor.pos;
    bool closes_in = is_at_hand(action, here) ||
                     (!route.is_barred && is_at_hand(action, pos_step(here, route.dir)));
    return !closes_in && jab_find_foe(action);
}

static bool fight_check(struct action *action)
{
    struct route route = route_pursue(action);
    bool jabs = would_jab(action, route);
    if (route.dir == DIR_NONE && !jabs)
        return refuse_without_route(action);
    action->pursued = route.goal;
    if (jabs) /* The monster cannot reach them, so low health is no reason to hold back. */
        return command_jab.check(action) && chore_safety_check(action);
    bool allowed = fight_step_check(action, route);
    /* A client offers to insist after `hurt`, so a hazard that the player should mind comes first.
     */
    if (!character_is_low(action->who) || action->command->force ||
        (!allowed && (!str_equal(action->refused, "hurt") || hazard_poison_turns(action->who))))
        return allowed;
    return action_refuse(action, "hurt", "You are badly hurt. Heal, run, or insist.");
}

static void fight_apply(struct action *action)
{
    struct character *who = action->who;
    if (action->step == STEP_WAIT && !who->displaced)
        news_say(action->world, who, "message", "You hold back until the blow has fallen.");
    who->pursued = action->pursued;
    who->pursuit_turn = action->step == STEP_ATTACK ? 0 : capped_sum(who->turn, 1);
    if (action->foe && pos_distance(who->actor.pos, action->target) > 1)
        command_jab.apply(action);
    else
        step_apply(action);
}

const struct command_def command_fight = {.check = fight_check, .apply = fight_apply};
