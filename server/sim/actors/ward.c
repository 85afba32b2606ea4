#include "server/sim/actors/ward.h"

#include "server/sim/building/layers.h"

static int count_terrain(const struct floor *floor, const struct ward *ward, struct pos centre)
{
    int count = 0;
    for (struct pos pos = {.y = centre.y - ward->radius}; pos.y <= centre.y + ward->radius; pos.y++)
        for (pos.x = centre.x - ward->radius; pos.x <= centre.x + ward->radius; pos.x++)
            count += layers_hold(floor, pos, ward->material);
    return count;
}

static bool is_attentive(const struct monster *monster)
{
    return monster_is_alive(monster) && monster->mood != MOOD_ASLEEP &&
           monster->mood != MOOD_FLEEING && !monster->actor.status[STATUS_STUNNED] &&
           !monster->actor.status[STATUS_CONFUSED];
}

static int count_monsters(const struct floor *floor, const struct monster *warded)
{
    const struct ward *ward = &warded->def->ward;
    int count = 0;
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *other = floor->monsters.at[i];
        count += other != warded && other->def == &floor->campaign->monsters.at[ward->monster] &&
                 is_attentive(other) &&
                 pos_distance(other->actor.pos, warded->actor.pos) <= ward->radius;
    }
    return count;
}

int ward_percent(const struct floor *floor, const struct monster *monster)
{
    const struct ward *ward = &monster->def->ward;
    if (ward->percent == 0)
        return 0;
    int count = ward->monster == DEF_NONE ? count_terrain(floor, ward, monster->actor.pos)
                                          : count_monsters(floor, monster);
    return int_min(count * ward->percent, WARD_PERCENT_MAX);
}

int ward_blow_power(const struct floor *floor, const struct actor *victim, int power)
{
    int taken = victim->is_monster ? ward_percent(floor, (const struct monster *)victim) : 0;
    return taken ? percent_of(power, 100 - taken) : power;
}
