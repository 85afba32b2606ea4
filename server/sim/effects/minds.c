/* Effects on what monsters want. */
#include "server/sim/effects/kinds.h"

/* Null unless a standing player is working on a monster that can be swayed. */
static struct monster *swayed(const struct touch *touch)
{
    struct monster *monster = actor_monster(touch->on);
    const struct character *who = actor_character(touch->cause->source);
    if (!monster || !who || who->life != LIFE_UP)
        return NULL;
    if (!monster->def->boss || touch->effect->kind == EFFECT_TAUNT)
        return monster;
    touch_report(touch, "status", TONE_PLAIN, "{On} {on:are} not impressed.", NULL, 0);
    return NULL;
}

void effect_frighten(const struct touch *touch)
{
    struct monster *monster = swayed(touch);
    if (!monster)
        return;
    monster_frighten(monster, actor_character(touch->cause->source), touch->amount);
    touch_report(touch, "status", TONE_PLAIN, "{On} {on:flee}.", NULL, 0);
}

void effect_sleep(const struct touch *touch)
{
    struct monster *monster = swayed(touch);
    if (!monster)
        return;
    monster_calm(monster, MOOD_ASLEEP);
    monster->born_tick = touch->world->tick; /* So that it does not wake in this very round. */
    touch_report(touch, "status", TONE_PLAIN, "{On} {on:nod} off.", NULL, 0);
}

void effect_taunt(const struct touch *touch)
{
    struct monster *monster = swayed(touch);
    if (!monster)
        return;
    monster_hunt(monster, actor_character(touch->cause->source));
    touch_report(touch, "status", TONE_PLAIN, "{On} {on:turn} on {by}.", NULL, 0);
}

/* They come for the player who set it off, or whom the crier has seen. */
void effect_alarm(const struct touch *touch)
{
    const struct character *who = actor_character(touch->cause->target);
    if (who && (who->life != LIFE_UP || (actor_monster(touch->cause->source) && !who->exposed)))
        who = NULL;
    for (size_t i = 0; i < touch->floor->monsters.count; i++) {
        struct monster *monster = touch->floor->monsters.at[i];
        if (monster->quarry ||
            pos_distance(monster->actor.pos, touch->cause->centre) > touch->amount)
            continue;
        monster->mood = MOOD_WANDERING;
        if (who)
            monster_hunt(monster, who);
    }
    news_heard(touch->world, touch->floor,
               (struct report){.kind = "warning",
                               .tone = TONE_WARNING,
                               .text = "The noise carries a long way."});
}
