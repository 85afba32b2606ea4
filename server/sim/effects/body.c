/* Effects on health, statuses and a character's own numbers. */
#include "common/base/str.h"
#include "server/sim/actors/combat.h"
#include "server/sim/actors/death.h"
#include "server/sim/actors/harm.h"
#include "server/sim/building/reactions.h"
#include "server/sim/effects/kinds.h"
#include "server/sim/map/sight.h"
#include "server/sim/party/set_up.h"

void effect_heal(const struct impact *impact)
{
    const struct character *healer = actor_character(impact->cause->source);
    int power = 100 + (healer ? character_perk(healer, PERK_MEDIC) : 0);
    int amount = percent_of(percent_of(impact->on->max_hp, impact->amount), power);
    int regained = actor_heal(impact->on, int_max(amount, 1));
    if (regained > 0)
        impact_report(impact, "heal", TONE_GOOD, "{On} {on:regain} {number} health.", NULL,
                      regained);
}

static void end_statuses(const struct impact *impact, unsigned statuses)
{
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (!impact->on->status[status] || !(statuses >> status & 1))
            continue;
        impact_report(impact, "status", TONE_GOOD, "{On} {on:are} no longer {what}.",
                      status_defs[status].name, 0);
        impact->on->status[status] = 0;
    }
}

void effect_cure(const struct impact *impact)
{
    unsigned curable = 0;
    for (int status = 0; status < STATUS_COUNT; status++)
        curable |= (unsigned)status_defs[status].curable << status;
    end_statuses(impact, curable);
    sight_update(impact->world, impact->floor);
}

void effect_revive(const struct impact *impact)
{
    struct character *rescuer = actor_character(impact->cause->source);
    if (!rescuer || rescuer->life != LIFE_UP)
        return;
    WORLD_EACH_CHARACTER (who, impact->world)
        if (who->life == LIFE_DOWN && character_is_on(who, impact->floor->number) &&
            pos_distance(who->actor.pos, impact->cause->centre) <= impact->effect->radius)
            death_revive(impact->world, rescuer, who);
    sight_update(impact->world, impact->floor);
}

static void harm_by_material(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    int attack = percent_of(impact->amount, actor_blow_power(impact->on, 100));
    int damage = combat_damage(attack, actor_stats(impact->on).defence);
    char words[LINE_BYTES];
    if (cause->subject)
        STR_FORMAT(words, "%s %s", cause->subject, cause->verb);
    else
        STR_FORMAT(words, "The %s %s", cause->material->name, cause->material->verb);
    impact_report(impact, "harm", TONE_HARM, "{what} {on} for {number}.", words, damage);
    harm_by_building(cause, impact->on, damage);
}

void effect_harm(const struct impact *impact)
{
    struct actor *source = impact->cause->source;
    if (impact->cause->material) {
        harm_by_material(impact);
        return;
    }
    if (source && source != impact->on) {
        combat_strike(
            impact->world, impact->floor,
            &(struct strike){.by = source,
                             .on = impact->on,
                             .min_attack = impact->amount,
                             .max_attack = impact->amount,
                             .power = 100,
                             .verb = "blast",
                             .credit = impact->cause->is_hook ? impact->cause->name : NULL,
                             .sure = true});
        return;
    }
    int damage = combat_damage(impact->amount, actor_stats(impact->on).defence);
    impact_report(impact, "harm", TONE_HARM, "{On} {on:are} hurt for {number}.", NULL, damage);
    if (!source && impact->on->is_monster) {
        harm_by_building(impact->cause, impact->on, damage);
        return;
    }
    harm_deal(impact->world, impact->floor, impact->on,
              (struct harm){
                  .amount = damage, .by = source, .name = impact->cause->name, .is_blow = true});
}

static bool is_immune(const struct character *who, enum status status)
{
    for (int perk = 0; perk < PERK_COUNT; perk++)
        if (status_defs[status].resisted_by >> perk & 1 && character_perk(who, (enum perk)perk) > 0)
            return true;
    return status == STATUS_STUNNED && who->stun_spent;
}

static void blame_for_poison(const struct impact *impact)
{
    const struct actor *source = impact->cause->source;
    struct character *who = actor_character(impact->on);
    if (!who)
        actor_monster(impact->on)->poisoner = source ? source->id : impact->cause->instigator;
    else if (source && source->is_monster)
        STR_FORMAT(who->poisoner, "%s's poison", actor_name(source));
    else if (impact->cause->material)
        harm_name_cause(impact->cause->material->name, who->poisoner);
    else
        STR_COPY(who->poisoner, impact->cause->name ? impact->cause->name : "Poison");
}

static bool is_prevented(const struct impact *impact, enum status status)
{
    const struct monster *monster = actor_monster(impact->on);
    if (status == STATUS_BURNING && monster && monster->def->immune[STIMULUS_BURNED])
        return true;
    for (int other = 0; other < STATUS_COUNT; other++) {
        if (impact->on->status[other] && status_defs[status].prevented_by >> other & 1) {
            end_statuses(impact, 1U << other);
            return true;
        }
    }
    return false;
}

void effect_status(const struct impact *impact)
{
    enum status status = impact->def->status;
    const struct status_def *def = &status_defs[status];
    struct character *who = actor_character(impact->on);
    int *turns = &impact->on->status[status];
    if (impact->amount == 0 || (who && is_immune(who, status)) || is_prevented(impact, status))
        return;
    end_statuses(impact, def->ends);
    bool sets_up =
        !who && *turns == 0 && set_up_begin(impact->cause, actor_monster(impact->on), status);
    if (!who && reactions_instigator(impact->cause))
        actor_monster(impact->on)->instigator = reactions_instigator(impact->cause);
    bool welcome = impact->def->nature == NATURE_KIND;
    if (*turns == 0 && !def->quiet && !sets_up)
        impact_report(impact, "status", welcome ? TONE_GOOD : TONE_HARM, "{On} {on:are} {what}.",
                      def->name, 0);
    *turns = int_clamp(impact->amount, *turns, def->turns_max ? def->turns_max : STATUS_TURNS_MAX);
    if (status == STATUS_POISONED)
        blame_for_poison(impact);
    if (status == STATUS_STUNNED && who)
        who->stun_spent = true;
    if (status == STATUS_STUNNED && !who)
        actor_monster(impact->on)->blow.target = 0;
    if (status == STATUS_BLIND)
        sight_update(impact->world, impact->floor);
}

void effect_vigour(const struct impact *impact)
{
    struct character *who = actor_character(impact->on);
    who->base.hp = capped_sum(who->base.hp, impact->amount);
    character_refresh(who);
    actor_heal(impact->on, impact->amount);
    impact_report(impact, "status", TONE_GOOD, "{On} {on:gain} {number} maximum health.", NULL,
                  impact->amount);
}

void effect_might(const struct impact *impact)
{
    struct stats *base = &actor_character(impact->on)->base;
    base->min_attack = capped_sum(base->min_attack, impact->amount);
    base->max_attack = capped_sum(base->max_attack, impact->amount);
    impact_report(impact, "status", TONE_GOOD, "{On} {on:gain} {number} attack.", NULL,
                  impact->amount);
}

void effect_grace(const struct impact *impact)
{
    struct stats *base = &actor_character(impact->on)->base;
    base->agility = capped_sum(base->agility, impact->amount);
    impact_report(impact, "status", TONE_GOOD, "{On} {on:gain} {number} agility.", NULL,
                  impact->amount);
}
