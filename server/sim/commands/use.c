/* `use`: drink, read or apply something from the pack, or take a course that is on offer. */
#include "server/sim/commands/commands.h"
#include "server/sim/effects/effects.h"
#include "server/sim/training/courses.h"
#include "server/sim/training/hooks.h"

static struct cause cause_of(const struct action *action)
{
    struct actor *self = &action->who->actor;
    return (struct cause){.world = action->world,
                          .floor = action->floor,
                          .source = self,
                          .target = self,
                          .centre = self->pos,
                          .name = action->item->def->name};
}

/* An unknown scroll is not refused for a stand-off, since that would tell what it is. It passes
 * such monsters over. */
static bool use_check(struct action *action)
{
    action->free = courses_find_offer(action->who, action->command->item) != NULL;
    if (action->free)
        return true;
    if (!action_find_item(action))
        return false;
    const struct item_def *def = action->item->def;
    if (!item_is_usable(def))
        return action_refuse(action, "not_usable", "%s",
                             item_is_gear(def)           ? "Equip it instead."
                             : def->type == ITEM_MISSILE ? "Throw it instead."
                             : def->type == ITEM_KEY     ? "Walk into a lock or a chest with it."
                                                     : "You cannot think what to do with it here.");
    struct cause cause = cause_of(action);
    const struct character *friend =
        item_is_known(action->world, def) ? effects_standoff(&def->effects, &cause) : NULL;
    return !friend || action_refuse_standoff(action, friend);
}

static void use_apply(struct action *action)
{
    if (!action->item) {
        courses_take(action->world, action->who,
                     courses_find_offer(action->who, action->command->item));
        return;
    }
    struct cause cause = cause_of(action);
    struct item one = *action->item;
    one.count = 1;
    action_report(action,
                  one.def->type == ITEM_POTION   ? "{By} {by:drink} {what}."
                  : one.def->type == ITEM_SCROLL ? "{By} {by:read} {what}."
                                                 : "{By} {by:use} {what}.",
                  &one);
    item_consume(action->world, &action->who->pack, action->item, 1);
    item_identify(action->world, one.def);
    hooks_raise(action->world, action->who, HOOK_USE, NULL, cause.centre);
    effects_apply(&one.def->effects, &cause);
}

const struct command_def command_use = {.check = use_check, .apply = use_apply};
