#include "server/sim/actors/combat.h"

#include "server/sim/actors/harm.h"
#include "server/sim/actors/stealth.h"
#include "server/sim/actors/ward.h"
#include "server/sim/effects/effects.h"
#include "server/sim/items/pack.h"
#include "server/sim/party/set_up.h"
#include "server/sim/time/reach.h"
#include "server/sim/training/hooks.h"

/* The attacker rolls 0 to 19 and the defender 0 to 8, so that equals hit four times in five. */
enum { ATTACK_FACES = 20, EVASION_FACES = 9 };

int combat_damage(int attack, int defence)
{
    return attack > 0 ? (int)((int64_t)attack * attack / ((int64_t)attack + int_max(defence, 0)))
                      : 0;
}

int combat_hit_chance(int attacker_agility, int defender_agility)
{
    int hits = 0;
    for (int roll = 0; roll < EVASION_FACES; roll++)
        hits +=
            int_clamp(ATTACK_FACES - (defender_agility + roll - attacker_agility), 0, ATTACK_FACES);
    return hits * 100 / (ATTACK_FACES * EVASION_FACES);
}

static bool is_evaded(struct world *world, const struct strike *strike)
{
    int attack = actor_stats(strike->by).agility + rng_below(&world->rng, ATTACK_FACES);
    int evasion = actor_stats(strike->on).agility + rng_below(&world->rng, EVASION_FACES);
    return attack < evasion;
}

static void raise_for_victim(struct world *world, const struct strike *strike,
                             enum hook_event event)
{
    struct character *victim = actor_character(strike->on);
    if (victim)
        hooks_raise(world, victim, event, actor_monster(strike->by), strike->by->pos);
}

/* Returns the damage, or -1 for a miss. */
static int land(struct world *world, struct floor *floor, const struct strike *strike)
{
    struct report report = {
        .kind = "attack", .by = strike->by, .on = strike->on, .verb = strike->verb};
    struct character *who = actor_character(strike->by);
    if (who)
        reach_note_harm(world, floor, actor_monster(strike->on), who);
    struct monster *foe = actor_monster(strike->on);
    bool pays_off = who && !strike->is_token && set_up_partner(world, foe, who);
    if (!strike->sure && !pays_off && is_evaded(world, strike)) {
        report.text = "{By} {by:miss} {on}.";
        news_seen(world, floor, report);
        if (who)
            monster_disturb(world, floor, actor_monster(strike->on), who);
        else
            raise_for_victim(world, strike, HOOK_DODGE);
        return -1;
    }
    int attack = rng_range(&world->rng, strike->min_attack, strike->max_attack);
    int power = pays_off ? set_up_power(world, foe, strike->power) : strike->power;
    attack = percent_of(attack, actor_blow_power(strike->on, power));
    attack = ward_blow_power(floor, strike->on, attack);
    int damage = combat_damage(attack, actor_stats(strike->on).defence);
    report.number = damage;
    report.tone = damage ? TONE_HARM : TONE_PLAIN;
    bool has_effects = strike->effects && strike->effects->count > 0;
    report.what = strike->credit;
    report.text = damage && strike->credit ? "{what}: {by} {by:} {on} for {number}."
                  : damage                 ? "{By} {by:} {on} for {number}."
                  : has_effects            ? "{By} {by:} {on}."
                                           : "{By} {by:} {on}, to no effect.";
    news_seen(world, floor, report);
    if (who && (strike->is_melee || strike->is_missile))
        hooks_raise(world, who, strike->is_melee ? HOOK_HIT : HOOK_SHOT, actor_monster(strike->on),
                    strike->on->pos);
    if (pays_off)
        set_up_cash_in(world, floor, foe, who, damage);
    harm_deal(world, floor, strike->on,
              (struct harm){.amount = damage, .by = strike->by, .is_blow = true});
    if (damage > 0)
        raise_for_victim(world, strike, HOOK_HURT);
    if (strike->effects)
        effects_apply(strike->effects, &(struct cause){.world = world,
                                                       .floor = floor,
                                                       .source = strike->by,
                                                       .target = strike->on,
                                                       .centre = strike->on->pos});
    return damage;
}

bool combat_strike(struct world *world, struct floor *floor, const struct strike *strike)
{
    return land(world, floor, strike) >= 0;
}

static bool is_flanked(const struct world *world, const struct character *who,
                       const struct monster *foe)
{
    WORLD_EACH_CHARACTER (friend, world)
        if (friend != who && character_stands_on(friend, who->floor) &&
            pos_distance(friend->actor.pos, foe->actor.pos) == 1)
            return true;
    return false;
}

int combat_melee_power(const struct world *world, const struct character *who,
                       const struct monster *foe)
{
    int power = 100;
    if (foe->mood != MOOD_HUNTING || foe->quarry != who->actor.id)
        power += character_perk(who, PERK_SNEAK);
    if (is_flanked(world, who, foe))
        power += character_perk(who, PERK_FLANK);
    if (actor_health_percent(&who->actor) <= 50)
        power += character_perk(who, PERK_RAGE);
    return power;
}

static void swing_at(struct world *world, struct floor *floor, struct character *who,
                     struct monster *foe, int power)
{
    if (!foe || who->life != LIFE_UP || reach_standoff(world, floor, foe, who))
        return;
    const struct item *weapon = pack_equipped(who, ITEM_WEAPON);
    struct stats stats = actor_stats(&who->actor);
    int health = foe->actor.hp;
    int damage =
        land(world, floor,
             &(struct strike){
                 .by = &who->actor,
                 .on = &foe->actor,
                 .min_attack = stats.min_attack,
                 .max_attack = stats.max_attack,
                 .power = percent_of(combat_melee_power(world, who, foe), power),
                 .verb = weapon ? weapon->def->verb : world->campaign->wording.unarmed_verb,
                 .effects = weapon ? &weapon->def->effects : NULL,
                 .is_melee = true,
             });
    int leech = character_perk(who, PERK_LEECH);
    if (damage > 0 && leech > 0 && who->life == LIFE_UP)
        actor_heal(&who->actor, int_max(percent_of(int_min(damage, health), leech), 1));
}

void combat_melee(struct world *world, struct floor *floor, struct character *who,
                  struct monster *foe, int power)
{
    struct pos stance = who->actor.pos;
    bool was_aware = foe->quarry != 0;
    enum dir aim = dir_toward(stance, foe->actor.pos);
    /* Chosen first, since a blow may push or split its victim. */
    struct monster *foes[DIR_COUNT + 1] = {foe};
    if (character_perk(who, PERK_CLEAVE) > 0)
        for (int turn = 1; turn < DIR_COUNT; turn++)
            foes[turn] = floor_monster_at(floor, pos_step(stance, dir_turn(aim, turn)));
    if (character_perk(who, PERK_PIERCE) > 0)
        foes[DIR_COUNT] = floor_monster_at(floor, pos_step(foe->actor.pos, aim));
    for (int i = 0; i <= DIR_COUNT && pos_equal(who->actor.pos, stance); i++)
        if (foes[i] && monster_is_alive(foes[i]))
            swing_at(world, floor, who, foes[i], power);
    if (monster_is_alive(foe) || was_aware) /* To fell it unawares is silent. */
        stealth_make_own_noise(world, who, stance, NOISE_OF_A_BLOW);
}

void combat_monster_strike(struct world *world, struct floor *floor, struct monster *monster,
                           const struct behaviour *behaviour, struct character *victim)
{
    const struct monster_def *def = monster->def;
    bool is_melee = behaviour->kind == BEHAVIOUR_MELEE;
    bool has_verb = !is_melee && *behaviour->verb;
    int thorns = character_perk(victim, PERK_THORNS);
    monster->struck = true;
    bool hit = combat_strike(
        world, floor,
        &(struct strike){
            .by = &monster->actor,
            .on = &victim->actor,
            .min_attack = monster_base_stats(monster).min_attack,
            .max_attack = monster_base_stats(monster).max_attack,
            .power = behaviour->power,
            .verb = has_verb ? behaviour->verb : def->verb,
            .effects = is_melee && !behaviour->effects.count ? &def->on_hit : &behaviour->effects,
            .sure = behaviour->kind == BEHAVIOUR_SMASH,
        });
    if (!hit || !is_melee || thorns <= 0 || !victim->exposed || !monster_is_alive(monster))
        return;
    news_seen(world, floor,
              (struct report){.kind = "harm",
                              .on = &monster->actor,
                              .number = thorns,
                              .text = "{On} {on:are} pricked for {number}."});
    harm_deal(world, floor, &monster->actor, (struct harm){.amount = thorns, .by = &victim->actor});
}
