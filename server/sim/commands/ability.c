/* `ability`: the one thing that a kit can do, and must then wait to do again. */
#include "server/sim/building/layers.h"
#include "server/sim/commands/commands.h"
#include "server/sim/effects/effects.h"

static struct cause cause_of(const struct action *action)
{
    struct actor *self = &action->who->actor;
    bool is_aimed = action->who->kit->range > 0;
    return (struct cause){.world = action->world,
                          .floor = action->floor,
                          .source = self,
                          .target = action->foe ? &action->foe->actor
                                    : is_aimed  ? NULL
                                                : self,
                          .centre = is_aimed ? action->target : self->pos,
                          .name = action->who->kit->name};
}

static bool ability_check(struct action *action)
{
    const struct kit_def *kit = action->who->kit;
    if (!kit || kit->effects.count == 0)
        return action_refuse(action, "no_ability", "You have no ability here.");
    if (action->who->cooldown > 0)
        return action_refuse(action, "cooling_down", "Your ability needs %d more turn%s.",
                             action->who->cooldown, action->who->cooldown == 1 ? "" : "s");
    if (kit->range > 0 && !aim_check(action, kit->range))
        return false;
    /* A refusal is free, so it must not tell an empty cell from one with an unseen monster. */
    if (kit->range > 0 && !((action->foe || layers_top(action->floor, action->target, false)) &&
                            floor_marked(action->floor, action->target, MARK_IN_SIGHT)))
        return action_refuse(action, "no_target",
                             "Aim at a monster within %d cells, with a clear line.", kit->range);
    struct cause cause = cause_of(action);
    const struct character *friend = effects_standoff(&kit->effects, &cause);
    return !friend || action_refuse_standoff(action, friend);
}

static void ability_apply(struct action *action)
{
    struct character *who = action->who;
    struct cause cause = cause_of(action);
    news_seen(action->world, action->floor,
              (struct report){.kind = who->kit->range > 0 ? "missile" : "blast",
                              .by = &who->actor,
                              .from = who->kit->range > 0 ? &who->actor.pos : NULL,
                              .at = &cause.centre,
                              .text = "{By} {by:use} the {what} ability.",
                              .what = who->kit->ability});
    effects_apply(&who->kit->effects, &cause);
    who->cooldown = percent_of(who->kit->cooldown,
                               100 * 100 / (100 + int_max(character_perk(who, PERK_RECHARGE), 0)));
}

const struct command_def command_ability = {.check = ability_check, .apply = ability_apply};
