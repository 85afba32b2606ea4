#include "server/sim/time/upkeep.h"

#include "server/sim/actors/harm.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/clock.h"
#include "server/sim/world/cuts.h"

/* However drawbacks add up, a rest comes to an end. */
enum { REGENERATION_PERCENT_MIN = 25 };

/* However much health there is to regain, it comes no faster than a point in two turns. */
static void regenerate(const struct world *world, struct character *who, int time)
{
    struct actor *actor = &who->actor;
    int turns = who->campaign->tuning.regeneration_turns;
    if (actor->hp >= cuts_rested_hp(world, who) || actor->status[STATUS_POISONED])
        return;
    int pace = int_clamp(actor->max_hp, 1, int_max(turns / 2, 1));
    int power =
        int_clamp(100 + character_perk(who, PERK_REGENERATION), REGENERATION_PERCENT_MIN, 1000);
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
        if (!status_defs[status].quiet)
            news_to(world, who,
                    (struct report){.kind = "status",
                                    .text = "You are no longer {what}.",
                                    .what = status_defs[status].name});
        if (status == STATUS_BLIND)
            sight_update(world, world_floor_of(world, who));
    }
}

void upkeep_character(struct world *world, struct character *who, int time)
{
    regenerate(world, who, time);
    harm_by_poison(world, world_floor_of(world, who), &who->actor);
    if (who->life != LIFE_UP)
        return;
    tick_statuses(world, who);
    who->pointer_turns -= who->pointer_turns > 0;
    if (who->cooldown > 0 && cuts_allow_recharge(world, who) && --who->cooldown == 0)
        news_say(world, who, "status", "Your ability is ready.");
}
