/* Effects that make more monsters. These are worth no XP, and first act after the next action. */
#include "server/sim/effects/kinds.h"
#include "server/sim/world/spawn.h"

static struct monster *bring(const struct impact *impact, const struct monster_def *def,
                             struct pos pos)
{
    if (!spawn_has_room_for_extra(impact->floor) || def->boss)
        return NULL;
    struct monster *monster = spawn_monster(impact->world, impact->floor, def, pos, ORIGIN_EXTRA);
    const struct monster *parent = actor_monster(impact->cause->source);
    const struct character *quarry =
        parent ? monster_quarry(impact->world, impact->floor, parent) : NULL;
    if (monster && quarry && quarry->exposed)
        monster_hunt(monster, quarry);
    return monster;
}

void effect_summon(const struct impact *impact)
{
    const struct cause *cause = impact->cause;
    struct pos pos =
        cause->source && impact->effect->aim == AIM_SELF ? cause->source->pos : cause->centre;
    for (int i = 0; i < impact->amount && impact->effect->monster != DEF_NONE; i++) {
        const struct monster *monster =
            bring(impact, &impact->world->campaign->monsters.at[impact->effect->monster], pos);
        if (!monster)
            return;
        news_seen(
            impact->world, impact->floor,
            (struct report){.kind = "warning", .by = &monster->actor, .text = "{By} {by:appear}."});
    }
}

void effect_split(const struct impact *impact)
{
    struct monster *parent = actor_monster(impact->on);
    struct monster *half =
        parent && parent->actor.hp > 1 ? bring(impact, parent->def, parent->actor.pos) : NULL;
    if (!half)
        return;
    half->actor.hp = half->actor.max_hp = parent->actor.hp / 2;
    parent->actor.hp -= half->actor.hp;
    impact_report(impact, "warning", TONE_WARNING, "{On} {on:split} in two!", NULL, 0);
}
