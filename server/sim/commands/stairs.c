/* `stairs`: take them, or walk toward them. Only the player who takes them moves. */
#include "server/sim/actors/victory.h"
#include "server/sim/commands/chore_safety.h"
#include "server/sim/commands/route.h"
#include "server/sim/map/legend.h"
#include "server/sim/party/arrival.h"
#include "server/sim/world/cuts.h"
#include "server/sim/world/forks.h"
#include "server/sim/world/lairs.h"

static bool is_stairs(const struct action *action, struct pos pos)
{
    const struct floor *floor = action->floor;
    enum code wanted = action->command->back ? CODE_STAIRS_BACK : CODE_STAIRS_NEXT;
    return size_holds(floor->size, pos) && floor->memory[size_index(floor->size, pos)] == wanted;
}

/* Underfoot, or under a friend at hand. */
static bool find_stairs_at_hand(struct action *action)
{
    for (int dir = DIR_NONE; dir >= DIR_N; dir--) {
        struct pos pos = pos_step(action->who->actor.pos, (enum dir)dir);
        if (is_stairs(action, pos) && world_character_at(action->world, action->floor, pos)) {
            action->target = pos;
            return true;
        }
    }
    return false;
}

static const struct feature *open_sign(const struct action *action)
{
    return action->command->back ? NULL
                                 : forks_open_sign(action->world, action->floor, action->target);
}

/* Where the stairs would choose for the party, the first try is free and only reads the signs. */
static bool stairs_check(struct action *action)
{
    const struct floor *floor = action->floor;
    bool back = action->command->back;
    if (back && floor->number == 0)
        return action_refuse(action, "unknown_stairs", "There is no floor before this one.");
    if (back && cuts_bar_way_back(action->world, action->who))
        return action_refuse(action, "one_way", "Budget Cuts have barred the way back. Go on.");
    const struct monster *holder = back ? NULL : lairs_holder(floor);
    if (holder)
        return action_refuse(action, "locked", "Nobody goes up while the %s holds this floor.",
                             holder->def->name);
    if (find_stairs_at_hand(action)) {
        const struct feature *sign = open_sign(action);
        action->free = sign && action->who->offered != sign->id;
        action->step = STEP_STAIRS;
        return chore_safety_check(action);
    }
    bool is_known = floor->codes_seen >> (back ? CODE_STAIRS_BACK : CODE_STAIRS_NEXT) & 1;
    const struct monster *boss = back ? NULL : lairs_known_last_boss(floor);
    if (!is_known && boss)
        return action_refuse(action, "unknown_stairs",
                             "You know of no stairs. There is only the %s.", boss->def->name);
    if (!is_known)
        return action_refuse(action, "unknown_stairs", "You have not found the stairs %s. Explore.",
                             back ? "back" : "onward");
    enum dir dir = route_toward(action, is_stairs).dir;
    if (dir == DIR_NONE)
        return action_refuse(action, "unknown_stairs",
                             "You know no safe way to the stairs. Explore, or brave a trap.");
    return route_step_check(action, dir);
}

void stairs_take(struct action *action)
{
    bool back = action->command->back;
    int number = action->floor->number + (back ? -1 : 1);
    const struct feature *sign = open_sign(action);
    moments_note_stairs(action->who);
    if (sign)
        forks_choose(action->world, action->who, sign);
    if (number == (int)action->world->campaign->levels.count)
        victory_for(action->world, action->who);
    else if (!arrival_change_floor(action->world, action->who, number, back))
        action_refuse(action, "blocked", "There is no room at the other end.");
}

static void stairs_apply(struct action *action)
{
    if (action->free && action->step == STEP_STAIRS) { /* A bump on the way may be free too. */
        const struct feature *sign = open_sign(action);
        forks_explain(action->world, action->who, sign);
        action->who->offered = sign->id;
    } else {
        step_apply(action);
    }
    if (action->step == STEP_STAIRS || find_stairs_at_hand(action))
        action->stop = "arrived";
}

const struct command_def command_stairs = {
    .check = stairs_check, .apply = stairs_apply, .is_chore = true};
