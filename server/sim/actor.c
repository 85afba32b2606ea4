#include "server/sim/actor.h"

#include "common/base/mem.h"
#include "server/sim/character.h"
#include "server/sim/monster.h"

enum { SHIELD_DEFENCE = 6, SLEEPING_AGILITY_LOSS = 10, MARKED_AGILITY_LOSS = 20 };

const char *const status_names[STATUS_COUNT] = {"poisoned", "stunned", "confused", "blind",
                                                "hasted",   "slowed",  "shielded", "marked"};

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
    struct stats stats = monster->def->stats;
    if (monster->mood == MOOD_ASLEEP)
        stats.agility -= SLEEPING_AGILITY_LOSS;
    return stats;
}

struct stats actor_stats(const struct actor *actor)
{
    struct stats stats = actor->is_monster ? monster_stats((const struct monster *)actor)
                                           : character_stats((const struct character *)actor);
    if (actor->status[STATUS_SHIELDED])
        stats.defence = 2 * stats.defence + SHIELD_DEFENCE;
    if (actor->status[STATUS_MARKED])
        stats.agility -= MARKED_AGILITY_LOSS;
    return stats;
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
