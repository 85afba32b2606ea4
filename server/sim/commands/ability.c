/* `ability`: the one thing that a kit can do, and must then wait to do again. */
#include "server/sim/building/layers.h"
#include "server/sim/commands/commands.h"
#include "server/sim/effects/effects.h"
#include "server/sim/party/cover.h"
#include "server/sim/party/rescue.h"
#include "server/sim/training/hooks.h"

enum { RECHARGE_PERCENT_MIN = 10 };

/* 0 for an ability that is not aimed. */
static int range_of(const struct character *who)
{
    if (who->kit->range == 0)
        return 0;
    return int_clamp(who->kit->range + character_perk(who, PERK_RANGE), 1, FOV_RADIUS_MAX);
}

/* The kit's effects, copied into `room`, with those that cover an area made as wide as perks say.
 */
static effect_list effects_of(const struct character *who, struct effect room[EFFECTS_MAX])
{
    effect_list effects = {.at = room};
    VEC_EACH (const struct effect, stock, &who->kit->effects) {
        struct effect *effect = &room[effects.count++];
        *effect = *stock;
        if (effect->radius > 0)
            effect->radius =
                int_clamp(effect->radius + character_perk(who, PERK_RADIUS), 0, FOV_RADIUS_MAX);
    }
    return effects;
}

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

/* A refusal is free, so it must not tell an empty cell from one with an unseen monster. One that
 * can go anywhere is not wasted by falling short. */
static bool is_well_aimed(const struct action *action)
{
    const struct command *command = action->command;
    if (!floor_marked(action->floor, action->target, MARK_IN_SIGHT))
        return false;
    if (action->who->kit->overhead)
        return !command->has_target || pos_equal(action->target, command->target);
    return action->foe || layers_top(action->floor, action->target, false);
}

static bool ability_check(struct action *action)
{
    const struct kit_def *kit = action->who->kit;
    if (!kit || kit->effects.count == 0)
        return action_refuse(action, "no_ability", "You have no ability here.");
    if (action->who->cooldown > 0)
        return action_refuse(action, "cooling_down", "Your ability needs %d more turn%s.",
                             action->who->cooldown, action->who->cooldown == 1 ? "" : "s");
    if (kit->range > 0 && !aim_check(action, range_of(action->who)))
        return false;
    if (kit->range > 0 && !is_well_aimed(action))
        return action_refuse(action, "no_target", "Aim at %s within %d cells, with a clear line.",
                             kit->overhead ? "a place in sight" : "a monster",
                             range_of(action->who));
    struct cause cause = cause_of(action);
    struct effect room[EFFECTS_MAX];
    effect_list effects = effects_of(action->who, room);
    const struct character *fallen = rescue_out_of_reach(&effects, &cause);
    if (fallen && rescue_heals_nobody(&effects, &cause))
        return action_refuse(action, "no_target",
                             "%s is down. Get beside them, and it helps them up.", fallen->name);
    const struct character *friend = effects_standoff(&effects, &cause);
    return !friend || (kit->range > 0 ? cover_check : action_refuse_standoff)(action, friend);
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
    hooks_raise(action->world, who, HOOK_ABILITY, action->foe, cause.centre);
    struct effect room[EFFECTS_MAX];
    effect_list effects = effects_of(who, room);
    rescue_by_healing(&effects, &cause);
    effects_apply(&effects, &cause);
    const struct character *fallen = rescue_out_of_reach(&effects, &cause);
    if (fallen)
        news_to(
            action->world, who,
            (struct report){.kind = "down",
                            .tone = TONE_WARNING,
                            .on = &fallen->actor,
                            .text = "{On} is still down: it helps up only a friend beside you."});
    int pace = int_max(100 + character_perk(who, PERK_RECHARGE), RECHARGE_PERCENT_MIN);
    who->cooldown = percent_of(who->kit->cooldown, 100 * 100 / pace);
}

const struct command_def command_ability = {
    .check = ability_check, .apply = ability_apply, .can_cover = true};
