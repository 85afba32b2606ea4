#include "server/sim/upkeep.h"

#include "server/sim/clock.h"
#include "server/sim/harm.h"
#include "server/sim/reach.h"
#include "server/sim/sight.h"

/* However much health there is to regain, it comes no faster than a point in two turns. */
static void regenerate(struct character *who, int time)
{
    struct actor *actor = &who->actor;
    int turns = who->campaign->tuning.regeneration_turns;
    if (actor->hp == actor->max_hp || actor->status[STATUS_POISONED])
        return;
    int pace = int_clamp(actor->max_hp, 1, int_max(turns / 2, 1));
    int power = int_clamp(100 + character_perk(who, PERK_REGENERATION), 0, 1000);
    int64_t progress = who->regeneration + (int64_t)pace * time * power / 100;
    int64_t point = (int64_t)turns * ROUND_TIME;
    int regained = actor_heal(actor, (int)(progress / point));
    who->regeneration = (int)(progress % point);
    who->regained += ((int64_t)regained * HEALTH_SHARES + actor->max_hp - 1) / actor->max_hp;
}

static void tick_statuses(struct world *world, struct character *who)
{
    for (int status = 0; status < STATUS_COUNT; status++) {
        int *turns = &who->actor.status[status];
        if (status == STATUS_STUNNED || *turns == 0 || --*turns > 0)
            continue;
        news_to(world, who,
                (struct report){.kind = "status",
                                .text = "You are no longer {what}.",
                                .what = status_names[status]});
        if (status == STATUS_BLIND)
            sight_update(world, world_floor_of(world, who));
    }
}

void upkeep_character(struct world *world, struct character *who, int time)
{
    regenerate(who, time);
    harm_by_poison(world, world_floor_of(world, who), &who->actor);
    if (who->life != LIFE_UP)
        return;
    tick_statuses(world, who);
    who->pointer_turns -= who->pointer_turns > 0;
    if (who->cooldown > 0 && --who->cooldown == 0)
        news_say(world, who, "status", "Your ability is ready.");
}

static bool is_still_at_it(const struct world *world, const struct floor *floor,
                           const struct monster *monster, const struct character *who)
{
    const struct stake *stake = monster_find_stake(monster, who->actor.id);
    return character_stands_on(who, floor->number) &&
           (reach_covers(floor, monster, who->actor.pos) ||
            (stake && stake->shot_tick == world->tick));
}

void upkeep_wounded(const struct world *world, struct floor *floor)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        const struct character *who =
            monster->wounder ? world_character(world, monster->wounder) : NULL;
        if (!who || !monster_is_alive(monster) || who->regained <= monster->wounder_regained)
            continue;
        if (is_still_at_it(world, floor, monster, who)) {
            monster->wounder_regained = who->regained;
            continue;
        }
        int64_t share = who->regained - monster->wounder_regained;
        int64_t max_hp = monster->actor.max_hp;
        int64_t amount = share >= HEALTH_SHARES ? max_hp : share * max_hp / HEALTH_SHARES;
        actor_heal(&monster->actor, (int)amount);
        monster->wounder_regained += amount * HEALTH_SHARES / max_hp;
        if (monster->actor.hp == max_hp)
            monster->wounder = 0;
    }
}
