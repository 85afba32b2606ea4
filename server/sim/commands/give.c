/* Parting with things: `drop` a whole stack, or `give` one of it, or all of a stack of missiles. */
#include "server/sim/commands/commands.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/crew.h"

static bool drop_check(struct action *action)
{
    return action_find_item(action) && (!action->item->bound || action_refuse_bound(action));
}

static struct item part_with(struct action *action, int count, const char *text)
{
    struct item item = pack_take(action->world, action->who, action->item, count);
    character_refresh(action->who);
    action_report(action, text, &item);
    return item;
}

static void drop_apply(struct action *action)
{
    struct item item = part_with(action, action->item->count, "{By} {by:drop} {what}.");
    item.dropped = true;
    item.dropper = world_rules_before(action->world, 2) ? 0 : action->who->actor.id;
    floor_add_item(action->floor, item, action->who->actor.pos);
}

static bool give_check(struct action *action)
{
    if (!drop_check(action) || !action_find_friend(action))
        return false;
    const struct character *friend = action->friend;
    if (action->item->owner)
        return action_refuse(action, "bound",
                             "That prize has your name on it. Keep it, or drop it.");
    if (crew_gear_is_on_loan(action->world, action->who, action->item->def))
        return action_refuse(action, "bound",
                             "That is signed out to you until you have %d kills. Then it is yours "
                             "to give.",
                             CREW_KILLS_TO_OWN_GEAR);
    if (friend->floor != action->who->floor || !sight_reaches(action->who, friend->actor.pos))
        return action_refuse(action, "out_of_sight", "You need to see %s to toss it to them.",
                             friend->name);
    return pack_has_room(friend, action->item) ||
           action_refuse(action, "pack_full", "%s has no room for it.", friend->name);
}

static void give_apply(struct action *action)
{
    int count = action->item->def->type == ITEM_MISSILE ? action->item->count : 1;
    pack_receive(action->world, action->friend,
                 part_with(action, count, "{By} {by:give} {what} to {on}."));
}

const struct command_def command_drop = {.check = drop_check, .apply = drop_apply};
const struct command_def command_give = {.check = give_check, .apply = give_apply};
