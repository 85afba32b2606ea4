/* Effects on what monsters want. */
#include "server/sim/actors/stealth.h"
#include "server/sim/building/reactions.h"
#include "server/sim/effects/kinds.h"

/* Null unless a standing player is working on a monster that can be swayed. */
static struct monster *swayed(const struct impact *impact)
{
    struct monster *monster = actor_monster(impact->on);
    const struct character *who = actor_character(impact->cause->source);
    if (!monster || !who || who->life != LIFE_UP)
        return NULL;
    if (!monster->def->boss || impact->effect->kind == EFFECT_TAUNT)
        return monster;
    impact_report(impact, "status", TONE_PLAIN, "{On} {on:are} not impressed.", NULL, 0);
    return NULL;
}

void effect_frighten(const struct impact *impact)
{
    struct monster *monster = swayed(impact);
    if (!monster)
        return;
    monster_frighten(monster, actor_character(impact->cause->source), impact->amount);
    impact_report(impact, "status", TONE_PLAIN, "{On} {on:flee}.", NULL, 0);
}

void effect_sleep(const struct impact *impact)
{
    struct monster *monster = swayed(impact);
    if (!monster)
        return;
    monster_calm(monster, MOOD_ASLEEP);
    monster->born_tick = impact->world->tick; /* So that it does not wake in this very round. */
    impact_report(impact, "status", TONE_PLAIN, "{On} {on:nod} off.", NULL, 0);
}

void effect_taunt(const struct impact *impact)
{
    struct monster *monster = swayed(impact);
    if (!monster)
        return;
    monster_hunt(monster, actor_character(impact->cause->source));
    impact_report(impact, "status", TONE_PLAIN, "{On} {on:turn} on {by}.", NULL, 0);
}

/* They come for the player who set it off, or whom the crier has seen. */
void effect_alarm(const struct impact *impact)
{
    const struct character *who = actor_character(impact->cause->target);
    if (who && (who->life != LIFE_UP || (actor_monster(impact->cause->source) && !who->exposed)))
        who = NULL;
    for (size_t i = 0; i < impact->floor->monsters.count; i++) {
        struct monster *monster = impact->floor->monsters.at[i];
        if (monster->quarry ||
            pos_distance(monster->actor.pos, impact->cause->centre) > impact->amount)
            continue;
        monster->mood = MOOD_WANDERING;
        if (who)
            monster_hunt(monster, who);
    }
    /* A monster that treads on something far away is no news. */
    if (!who && building_exists(impact->world) &&
        !floor_marked(impact->floor, impact->cause->centre, MARK_IN_SIGHT))
        return;
    news_heard(impact->world, impact->floor,
               (struct report){.kind = "warning",
                               .tone = TONE_WARNING,
                               .text = "The noise carries a long way."});
}

/* It stops hunting the source, and cannot notice them again in this very round. */
void effect_forget(const struct impact *impact)
{
    struct monster *monster = actor_monster(impact->on);
    if (!monster || !impact->cause->source || monster->quarry != impact->cause->source->id ||
        !swayed(impact))
        return;
    monster_calm(monster, MOOD_WANDERING);
    monster->born_tick = impact->world->tick;
    impact_report(impact, "status", TONE_PLAIN, "{On} {on:lose} track of {by}.", NULL, 0);
}

void effect_noise(const struct impact *impact)
{
    stealth_make_noise(impact->world, impact->floor, impact->cause->centre,
                       int_min(impact->amount, MAP_SIDE_MAX));
}
