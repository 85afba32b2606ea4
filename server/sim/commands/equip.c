/* `equip` and `unequip`. */
#include "server/sim/commands/commands.h"
#include "server/sim/items/pack.h"

static bool equip_check(struct action *action)
{
    if (!action_find_item(action))
        return false;
    if (!item_is_gear(action->item->def))
        return action_refuse(action, "not_gear",
                             "Only weapons, armour and microchips can be equipped.");
    return !action->item->equipped || action_refuse(action, "equipped", "It is already equipped.");
}

static void equip_apply(struct action *action)
{
    pack_equip(action->who, action->item);
    action_report(action, "{By} {by:equip} {what}.", action->item);
}

static bool unequip_check(struct action *action)
{
    return action_find_item(action) &&
           (action->item->equipped || action_refuse(action, "not_equipped", "It is not equipped."));
}

static void unequip_apply(struct action *action)
{
    action->item->equipped = false;
    character_refresh(action->who);
    action_report(action, "{By} {by:put} away {what}.", action->item);
}

const struct command_def command_equip = {.check = equip_check, .apply = equip_apply};
const struct command_def command_unequip = {.check = unequip_check, .apply = unequip_apply};
