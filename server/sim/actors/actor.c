#include "server/sim/actors/actor.h"

#include "common/base/mem.h"
#include "server/sim/actors/character.h"
#include "server/sim/actors/monster.h"

enum { SLEEPING_AGILITY_LOSS = 10 };

/* However statuses add up, an action takes from half a round to two, which the clock relies on. */
enum { SPEED_PERCENT_MIN = 50, SPEED_PERCENT_MAX = 200 };

struct character *actor_character(struct actor *actor)
{
    return actor && !actor->is_monster ? CONTAINER_OF(actor, struct character, actor) : NULL;
}

struct monster *actor_monster(struct actor *actor)
{
    return actor && actor->is_monster ? CONTAINER_OF(actor, struct monster, actor) : NULL;
}

const char *actor_name(const struct actor *actor)
{
    return actor->is_monster ? ((const struct monster *)actor)->def->name
                             : ((const struct character *)actor)->name;
}

static struct stats monster_stats(const struct monster *monster)
{
    struct stats stats = monster_base_stats(monster);
    if (monster->mood == MOOD_ASLEEP)
        stats.agility -= SLEEPING_AGILITY_LOSS;
    return stats;
}

static int scaled(int value, int percent)
{
    return percent ? percent_of(value, percent) : value;
}

struct stats actor_stats(const struct actor *actor)
{
    struct stats stats = actor->is_monster ? monster_stats((const struct monster *)actor)
                                           : character_stats((const struct character *)actor);
    for (int status = 0; status < STATUS_COUNT; status++) {
        const struct status_def *def = &status_defs[status];
        if (!actor->status[status])
            continue;
        stats.defence = capped_sum(scaled(stats.defence, def->defence_percent), def->defence);
        stats.agility += def->agility;
    }
    return stats;
}

int actor_speed(const struct actor *actor, int speed)
{
    for (int status = 0; status < STATUS_COUNT; status++)
        if (actor->status[status])
            speed = scaled(speed, status_defs[status].speed_percent);
    return speed;
}

int actor_action_time(const struct actor *actor, int time)
{
    return time * 100 / int_clamp(actor_speed(actor, 100), SPEED_PERCENT_MIN, SPEED_PERCENT_MAX);
}

int actor_blow_power(const struct actor *victim, int power)
{
    for (int status = 0; status < STATUS_COUNT; status++)
        if (victim->status[status])
            power = scaled(power, status_defs[status].blows_taken_percent);
    return power;
}

bool actor_needs_cure(const struct actor *actor)
{
    for (int status = 0; status < STATUS_COUNT; status++)
        if (actor->status[status] && status_defs[status].curable)
            return true;
    return false;
}

int actor_health_percent(const struct actor *actor)
{
    return (int)(((int64_t)actor->hp * 100 + actor->max_hp - 1) / actor->max_hp);
}

int actor_heal(struct actor *actor, int amount)
{
    int regained = int_clamp(amount, 0, actor->max_hp - actor->hp);
    actor->hp += regained;
    return regained;
}

int actor_poison_damage(const struct actor *actor)
{
    return int_min(1 + actor->max_hp / 30, 5);
}

int percent_of(int value, int percent)
{
    int64_t share = (int64_t)value * percent / 100;
    return share > HP_MAX ? HP_MAX : share < -HP_MAX ? -HP_MAX : (int)share;
}

int capped_sum(int a, int b)
{
    int64_t sum = (int64_t)a + b;
    return sum > HP_MAX ? HP_MAX : sum < -HP_MAX ? -HP_MAX : (int)sum;
}
