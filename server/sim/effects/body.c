/* Effects on health, statuses and a character's own numbers. */
#include "common/base/str.h"
#include "server/sim/actors/combat.h"
#include "server/sim/actors/harm.h"
#include "server/sim/effects/kinds.h"
#include "server/sim/map/sight.h"

void effect_heal(const struct touch *touch)
{
    const struct character *healer = actor_character(touch->cause->source);
    int power = 100 + (healer ? character_perk(healer, PERK_MEDIC) : 0);
    int amount = percent_of(percent_of(touch->on->max_hp, touch->amount), power);
    int regained = actor_heal(touch->on, int_max(amount, 1));
    if (regained > 0)
        touch_report(touch, "heal", TONE_GOOD, "{On} {on:regain} {number} health.", NULL, regained);
}

void effect_cure(const struct touch *touch)
{
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (!touch->on->status[status] || !status_defs[status].curable)
            continue;
        touch_report(touch, "status", TONE_GOOD, "{On} {on:are} no longer {what}.",
                     status_defs[status].name, 0);
        touch->on->status[status] = 0;
    }
    sight_update(touch->world, touch->floor);
}

void effect_harm(const struct touch *touch)
{
    struct actor *source = touch->cause->source;
    if (source && source != touch->on) {
        combat_strike(touch->world, touch->floor,
                      &(struct strike){.by = source,
                                       .on = touch->on,
                                       .min_attack = touch->amount,
                                       .max_attack = touch->amount,
                                       .power = 100,
                                       .verb = "blast",
                                       .sure = true});
        return;
    }
    int damage = combat_damage(touch->amount, actor_stats(touch->on).defence);
    touch_report(touch, "harm", TONE_HARM, "{On} {on:are} hurt for {number}.", NULL, damage);
    harm_deal(
        touch->world, touch->floor, touch->on,
        (struct harm){.amount = damage, .by = source, .name = touch->cause->name, .is_blow = true});
}

static bool is_immune(const struct character *who, enum status status)
{
    for (int perk = 0; perk < PERK_COUNT; perk++)
        if (status_defs[status].resisted_by >> perk & 1 && character_perk(who, (enum perk)perk) > 0)
            return true;
    return status == STATUS_STUNNED && who->stun_spent;
}

static void blame_for_poison(const struct touch *touch)
{
    const struct actor *source = touch->cause->source;
    struct character *who = actor_character(touch->on);
    if (!who)
        actor_monster(touch->on)->poisoner = source ? source->id : 0;
    else if (source && source->is_monster)
        STR_FORMAT(who->poisoner, "%s's poison", actor_name(source));
    else
        STR_COPY(who->poisoner, touch->cause->name ? touch->cause->name : "Poison");
}

void effect_status(const struct touch *touch)
{
    enum status status = touch->def->status;
    const struct status_def *def = &status_defs[status];
    struct character *who = actor_character(touch->on);
    int *turns = &touch->on->status[status];
    if (touch->amount == 0 || (who && is_immune(who, status)))
        return;
    bool welcome = touch->def->nature == NATURE_KIND;
    if (*turns == 0)
        touch_report(touch, "status", welcome ? TONE_GOOD : TONE_HARM, "{On} {on:are} {what}.",
                     def->name, 0);
    *turns = int_clamp(touch->amount, *turns, def->turns_max ? def->turns_max : STATUS_TURNS_MAX);
    if (status == STATUS_POISONED)
        blame_for_poison(touch);
    if (status == STATUS_STUNNED && who)
        who->stun_spent = true;
    if (status == STATUS_STUNNED && !who)
        actor_monster(touch->on)->blow.target = 0;
    if (status == STATUS_BLIND)
        sight_update(touch->world, touch->floor);
}

void effect_vigour(const struct touch *touch)
{
    struct character *who = actor_character(touch->on);
    who->base.hp = capped_sum(who->base.hp, touch->amount);
    character_refresh(who);
    actor_heal(touch->on, touch->amount);
    touch_report(touch, "status", TONE_GOOD, "{On} {on:gain} {number} maximum health.", NULL,
                 touch->amount);
}

void effect_might(const struct touch *touch)
{
    struct stats *base = &actor_character(touch->on)->base;
    base->min_attack = capped_sum(base->min_attack, touch->amount);
    base->max_attack = capped_sum(base->max_attack, touch->amount);
    touch_report(touch, "status", TONE_GOOD, "{On} {on:gain} {number} attack.", NULL,
                 touch->amount);
}

void effect_grace(const struct touch *touch)
{
    struct stats *base = &actor_character(touch->on)->base;
    base->agility = capped_sum(base->agility, touch->amount);
    touch_report(touch, "status", TONE_GOOD, "{On} {on:gain} {number} agility.", NULL,
                 touch->amount);
}
