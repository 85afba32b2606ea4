#include "server/sim/time/clock.h"

#include "server/sim/ai/ai.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/reach.h"

int clock_action_time(const struct character *who)
{
    return actor_action_time(&who->actor, ROUND_TIME);
}

bool clock_owes(const struct monster *monster, int player)
{
    const struct engagement *engagement = monster_find_engagement(monster, player);
    return engagement && engagement->spent >= ROUND_TIME;
}

bool clock_awaits(const struct monster *monster, int player)
{
    const struct engagement *own = monster_find_engagement(monster, player);
    if (!own || !own->awaited || own->spent >= ROUND_TIME)
        return false;
    VEC_EACH (const struct engagement, engagement, &monster->engagements)
        if (engagement->engaged && engagement->spent >= ROUND_TIME)
            return true;
    return false;
}

static void close_round(struct world *world, struct floor *floor, struct monster *monster)
{
    VEC_EACH (struct engagement, engagement, &monster->engagements) {
        struct character *who = world_standing(world, floor, engagement->player);
        if (!who) { /* They have left the run, and what they are owed keeps until they return. */
            engagement->awaited = engagement->engaged = false;
            continue;
        }
        who->exposed = engagement->awaited = engagement->spent > 0;
        engagement->spent = int_max(engagement->spent - ROUND_TIME, 0);
    }
    ai_round(world, floor, monster);
    WORLD_EACH_CHARACTER (who, world)
        who->exposed = false;
}

bool clock_is_owed(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (monster_is_alive(floor->monsters.at[i]) &&
            clock_owes(floor->monsters.at[i], who->actor.id))
            return true;
    return false;
}

void clock_catch_up(struct world *world, struct character *who)
{
    struct floor *floor = world_floor_of(world, who);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        if (monster_is_alive(monster) && clock_owes(monster, who->actor.id))
            close_round(world, floor, monster);
    }
}

static bool is_engaged(const struct monster *monster, const struct character *who)
{
    return monster->quarry == who->actor.id || sight_reaches(who, monster->actor.pos);
}

void clock_begin(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (is_engaged(floor->monsters.at[i], who))
            monster_engagement(floor->monsters.at[i], who->actor.id)->involved = true;
}

static void leave_round(struct engagement *engagement)
{
    if (engagement)
        *engagement =
            (struct engagement){.player = engagement->player, .shot_tick = engagement->shot_tick};
}

static void spend_on(struct monster *monster, const struct character *who, int time)
{
    struct engagement *engagement = monster_find_engagement(monster, who->actor.id);
    if (!(engagement && engagement->involved) && !is_engaged(monster, who)) {
        leave_round(engagement);
        return;
    }
    engagement = monster_engagement(monster, who->actor.id);
    engagement->engaged = true;
    engagement->spent += time;
}

static bool round_is_due(const struct world *world, const struct floor *floor,
                         const struct monster *monster, int player)
{
    const struct engagement *own = monster_find_engagement(monster, player);
    if (!monster_is_alive(monster) || !own || own->spent < ROUND_TIME)
        return false;
    if (own->spent >= 2 * ROUND_TIME)
        return true;
    VEC_EACH (const struct engagement, engagement, &monster->engagements) {
        if (!engagement->awaited || engagement->spent >= ROUND_TIME)
            continue;
        const struct character *friend = world_standing(world, floor, engagement->player);
        if (friend && !reach_is_away(world, friend))
            return false;
    }
    return true;
}

static bool is_engaged_with_nobody(const struct world *world, const struct floor *floor,
                                   const struct monster *monster)
{
    VEC_EACH (const struct engagement, engagement, &monster->engagements)
        if (engagement->engaged && world_standing(world, floor, engagement->player))
            return false;
    return !monster_quarry(world, floor, monster);
}

/* Nobody is exposed in these rounds, so the monster harms nobody and notices nobody. */
static void pass_idle_time(struct world *world, struct floor *floor, struct monster *monster,
                           int time)
{
    for (monster->idle_time += time; monster->idle_time >= ROUND_TIME;
         monster->idle_time -= ROUND_TIME)
        if (monster_is_alive(monster))
            ai_round(world, floor, monster);
}

void clock_spend(struct world *world, struct character *who, int time)
{
    struct floor *floor = world_floor_of(world, who);
    /* Any that appear from here on wait for the next action. */
    size_t count = time > 0 ? floor->monsters.count : 0;
    if (who->life == LIFE_UP)
        for (size_t i = 0; i < count; i++)
            spend_on(floor->monsters.at[i], who, time);
    for (size_t i = 0; i < count; i++) {
        struct monster *monster = floor->monsters.at[i];
        if (is_engaged_with_nobody(world, floor, monster) &&
            world_timekeeper(world, floor, monster->actor.pos) == who)
            pass_idle_time(world, floor, monster, time);
        while (round_is_due(world, floor, monster, who->actor.id))
            close_round(world, floor, monster);
    }
    for (size_t i = 0; i < floor->monsters.count; i++)
        VEC_EACH (struct engagement, engagement, &floor->monsters.at[i]->engagements)
            engagement->involved = false;
}

void clock_withdraw(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    for (size_t i = 0; i < floor->monsters.count; i++) {
        struct monster *monster = floor->monsters.at[i];
        leave_round(monster_find_engagement(monster, who->actor.id));
        if (monster->quarry == who->actor.id)
            monster_calm(monster, MOOD_WANDERING);
    }
}
