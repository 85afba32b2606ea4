#include "server/sim/world/conditions.h"

#include "common/base/str.h"
#include "server/sim/items/pack.h"

/* Going through one pack. */
enum { CHARACTER_WORK = 50 };

static bool carries(const struct character *who, const struct rule_condition *condition)
{
    return pack_find_def(who, &who->campaign->items.at[condition->item]) != NULL;
}

/* Nobody waits for a friend who has lost their connection, or has left the run for now. */
static bool is_playing(const struct character *member, const struct character *who)
{
    return member == who || (character_is_alive(member) && member->present && member->connected);
}

/* Those who have gone ahead are not missed, or the first through a gate would strand the rest. */
static bool falls_short(const struct floor *floor, const struct character *member,
                        const struct character *who, const struct rule_condition *condition)
{
    if (member->floor > floor->number)
        return false;
    if (condition->test == TEST_EVERYONE_HAS)
        return !carries(member, condition);
    return member->floor < floor->number ||
           (condition->test == TEST_EVERYONE_WITHIN &&
            pos_distance(member->actor.pos, who->actor.pos) > condition->number);
}

static bool is_named(const struct monster_def *def, const char *name)
{
    return !name || str_equal_nocase(def->name, name);
}

/* One that is playing dead is not gone. */
static bool is_cleared(const struct floor *floor, const char *name)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (monster_is_alive(floor->monsters.at[i]) && is_named(floor->monsters.at[i]->def, name))
            return false;
    VEC_EACH (const struct feature, remains, &floor->features)
        if (remains->kind == FEATURE_REMAINS &&
            is_named(&floor->campaign->monsters.at[remains->def], name))
            return false;
    return true;
}

static bool is_true(const struct world *world, const struct floor *floor,
                    const struct character *who, const struct rule_condition *condition)
{
    int count = 0;
    switch (condition->test) {
    case TEST_FLAG:
        return world->flags[condition->flag];
    case TEST_HAS:
        return carries(who, condition);
    case TEST_CLEARED:
        return is_cleared(floor, condition->monster);
    case TEST_ANYONE_HAS:
        WORLD_EACH_CHARACTER (member, world)
            count += character_is_alive(member) && carries(member, condition);
        return count > 0;
    case TEST_PLAYERS:
        WORLD_EACH_CHARACTER (member, world)
            count += is_playing(member, who) || member->life == LIFE_WON;
        return count >= condition->number;
    default:
        WORLD_EACH_CHARACTER (member, world)
            count += is_playing(member, who) && falls_short(floor, member, who, condition);
        return count == 0;
    }
}

bool conditions_hold(const struct world *world, const struct floor *floor,
                     const struct character *who, const struct rule *rule)
{
    VEC_EACH (const struct rule_condition, condition, &rule->conditions)
        if (is_true(world, floor, who, condition) == condition->negated)
            return false;
    return true;
}

size_t conditions_work(const struct world *world, const struct floor *floor,
                       const struct rule *rule)
{
    return rule_count_surveys(rule) * (floor->monsters.count + floor->features.count +
                                       CHARACTER_WORK * world->characters.count);
}
