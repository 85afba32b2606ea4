/* `throw` anything, or `shoot` the missile that comes to hand. */
#include "server/sim/actors/combat.h"
#include "server/sim/actors/stealth.h"
#include "server/sim/building/reactions.h"
#include "server/sim/commands/commands.h"
#include "server/sim/effects/effects.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/free_cell.h"
#include "server/sim/party/cover.h"
#include "server/sim/time/reach.h"
#include "server/sim/training/hooks.h"

/* Missiles are scarce, so that shooting from safety cannot win every fight. */
enum { THROW_RANGE = 8, BREAK_PERCENT = 35, LAUNCHED_POWER = 100 };

static bool bursts(const struct item_def *def)
{
    return def->type == ITEM_POTION || (def->type == ITEM_MISSILE && def->effects.count > 0);
}

static struct cause cause_of(const struct action *action, const struct item_def *def)
{
    return (struct cause){.world = action->world,
                          .floor = action->floor,
                          .source = &action->who->actor,
                          .target = action->foe ? &action->foe->actor : NULL,
                          .centre = action->target,
                          .name = def->name};
}

static bool flight_check(struct action *action)
{
    const struct item_def *def = action->item->def;
    if (action->item->bound && def->type != ITEM_MISSILE && !bursts(def))
        return action_refuse_bound(action);
    if (!aim_check(action, THROW_RANGE))
        return false;
    struct cause cause = cause_of(action, def);
    const struct character *friend = NULL;
    if (action->foe)
        friend = reach_standoff(action->world, action->floor, action->foe, action->who);
    if (!friend && bursts(def) && item_is_known(action->world, def))
        friend = effects_standoff(&def->effects, &cause);
    return !friend || cover_check(action, friend);
}

static bool throw_check(struct action *action)
{
    return action_find_item(action) && flight_check(action);
}

static bool shoot_check(struct action *action)
{
    action->item = pack_ammunition(action->who);
    return action->item ? flight_check(action)
                        : action_refuse(action, "no_item", "You have nothing to shoot.");
}

static void strike_with(const struct action *action, const struct item_def *def)
{
    struct character *who = action->who;
    struct strike strike = {.by = &who->actor,
                            .on = &action->foe->actor,
                            .min_attack = 1,
                            .max_attack = 2,
                            .power = 100 + character_perk(who, PERK_AIM),
                            .verb = "hit",
                            .is_missile = true,
                            .sure = bursts(def),
                            .is_token = true};
    if (def->type == ITEM_MISSILE || def->type == ITEM_WEAPON) {
        strike.min_attack = int_max(def->stats.min_attack, 0) + character_attack_bonus(who) / 2;
        strike.max_attack =
            int_max(def->stats.max_attack + character_attack_bonus(who), strike.min_attack);
        strike.verb = def->verb;
        strike.is_token = bursts(def);
    }
    const struct item *weapon = pack_equipped(who, ITEM_WEAPON);
    if (weapon && weapon->def->ammo == def - who->campaign->items.at)
        strike.power += LAUNCHED_POWER + 20 * weapon->plus;
    combat_strike(action->world, action->floor, &strike);
}

static void throw_apply(struct action *action)
{
    struct world *world = action->world;
    struct item item = pack_take(world, action->who, action->item, 1);
    character_refresh(action->who);
    if (item.def->type != ITEM_MISSILE || !action->foe)
        action_report(action, "{By} {by:throw} {what}.", &item);
    news_seen(
        world, action->floor,
        (struct report){.kind = "missile", .from = &action->who->actor.pos, .at = &action->target});
    hooks_raise(world, action->who, HOOK_THROW, action->foe, action->target);
    if (action->foe && item.def->type != ITEM_POTION)
        strike_with(action, item.def);
    if (bursts(item.def)) {
        struct cause cause = cause_of(action, item.def);
        news_seen(world, action->floor, (struct report){.kind = "blast", .at = &action->target});
        if (action->foe || item.def->on_break.count)
            item_identify(world, item.def);
        effects_apply(&item.def->effects, &cause);
        effects_apply(&item.def->on_break, &cause);
    }
    if (!action->foe)
        stealth_make_noise(world, action->floor, action->target, NOISE_OF_A_CLATTER);
    struct pos landing = action->target;
    if (floor_marked(action->floor, landing, MARK_OBJECT)) {
        struct cause cause = cause_of(action, item.def);
        reactions_stimulate_layer(&cause, landing, LAYER_OBJECT, STIMULUS_STRUCK);
    }
    if (floor_marked(action->floor, landing, MARK_OBJECT))
        free_cell_near(action->floor, landing, FREE_CELL_ANYWHERE, &landing);
    bool breaks =
        item.def->type == ITEM_MISSILE && action->foe && rng_percent(&world->rng, BREAK_PERCENT);
    if (bursts(item.def) || breaks || item.bound)
        item_destroy(world, &item);
    else
        floor_add_item(action->floor, item, landing);
}

const struct command_def command_throw = {
    .check = throw_check, .apply = throw_apply, .can_cover = true};
const struct command_def command_shoot = {
    .check = shoot_check, .apply = throw_apply, .can_cover = true};
