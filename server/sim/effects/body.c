/* Effects on health, statuses and a character's own numbers. */
#include "common/base/str.h"
#include "server/sim/combat.h"
#include "server/sim/effects/kinds.h"
#include "server/sim/harm.h"
#include "server/sim/sight.h"

enum { STUN_TURNS_MAX = 10 };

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
    static const enum status ills[] = {STATUS_POISONED, STATUS_CONFUSED, STATUS_BLIND,
                                       STATUS_SLOWED};
    for (size_t i = 0; i < sizeof ills / sizeof *ills; i++) {
        if (touch->on->status[ills[i]])
            touch_report(touch, "status", TONE_GOOD, "{On} {on:are} no longer {what}.",
                         status_names[ills[i]], 0);
        touch->on->status[ills[i]] = 0;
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

static enum status status_of(enum effect_kind kind)
{
    return kind == EFFECT_MARK ? STATUS_MARKED : (enum status)(kind - EFFECT_POISON);
}

_Static_assert(EFFECT_SHIELD - EFFECT_POISON == STATUS_SHIELDED,
               "statuses and their effects agree");

static bool is_immune(const struct character *who, enum status status)
{
    if (status == STATUS_POISONED)
        return character_perk(who, PERK_ANTITOXIN) > 0;
    if (status == STATUS_STUNNED && who->stun_spent)
        return true;
    return (status == STATUS_STUNNED || status == STATUS_CONFUSED) &&
           character_perk(who, PERK_STEADY) > 0;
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
    enum status status = status_of(touch->effect->kind);
    struct character *who = actor_character(touch->on);
    int *turns = &touch->on->status[status];
    if (touch->amount == 0 || (who && is_immune(who, status)))
        return;
    bool welcome = status == STATUS_HASTED || status == STATUS_SHIELDED;
    if (*turns == 0)
        touch_report(touch, "status", welcome ? TONE_GOOD : TONE_HARM, "{On} {on:are} {what}.",
                     status_names[status], 0);
    *turns = int_clamp(touch->amount, *turns,
                       status == STATUS_STUNNED ? STUN_TURNS_MAX : STATUS_TURNS_MAX);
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
