/* Effects that make more monsters. These are worth no XP, and first act after the next action. */
#include "server/sim/effects/kinds.h"
#include "server/sim/world/spawn.h"

static struct monster *bring(const struct touch *touch, const struct monster_def *def,
                             struct pos pos)
{
    if (!spawn_has_room_for_extra(touch->floor) || def->boss)
        return NULL;
    struct monster *monster = spawn_monster(touch->world, touch->floor, def, pos, ORIGIN_EXTRA);
    const struct monster *parent = actor_monster(touch->cause->source);
    const struct character *quarry =
        parent ? monster_quarry(touch->world, touch->floor, parent) : NULL;
    if (monster && quarry && quarry->exposed)
        monster_hunt(monster, quarry);
    return monster;
}

void effect_summon(const struct touch *touch)
{
    const struct cause *cause = touch->cause;
    struct pos pos =
        cause->source && touch->effect->aim == AIM_SELF ? cause->source->pos : cause->centre;
    for (int i = 0; i < touch->amount && touch->effect->monster != DEF_NONE; i++) {
        const struct monster *monster =
            bring(touch, &touch->world->campaign->monsters.at[touch->effect->monster], pos);
        if (!monster)
            return;
        news_seen(
            touch->world, touch->floor,
            (struct report){.kind = "warning", .by = &monster->actor, .text = "{By} {by:appear}."});
    }
}

void effect_split(const struct touch *touch)
{
    struct monster *parent = actor_monster(touch->on);
    struct monster *half =
        parent && parent->actor.hp > 1 ? bring(touch, parent->def, parent->actor.pos) : NULL;
    if (!half)
        return;
    half->actor.hp = half->actor.max_hp = parent->actor.hp / 2;
    parent->actor.hp -= half->actor.hp;
    touch_report(touch, "warning", TONE_WARNING, "{On} {on:split} in two!", NULL, 0);
}
