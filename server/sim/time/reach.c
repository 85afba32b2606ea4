#include "server/sim/time/reach.h"

#include "server/sim/ai/ai.h"

bool reach_has_line(const struct floor *floor, struct pos from, struct pos to)
{
    for (int step = 1; step < pos_distance(from, to); step++) {
        struct pos pos = line_at(from, to, step);
        if (!floor_is_clear(floor, pos) || floor_monster_at(floor, pos))
            return false;
    }
    return true;
}

bool reach_of_behaviour(const struct floor *floor, const struct monster *monster,
                        const struct behaviour *behaviour, struct pos pos)
{
    int range = monster->actor.status[STATUS_BLIND] ? 1 : int_min(behaviour->range, FOV_RADIUS_MAX);
    return pos_distance(monster->actor.pos, pos) <= range &&
           reach_has_line(floor, monster->actor.pos, pos);
}

bool reach_covers(const struct floor *floor, const struct monster *monster, struct pos pos)
{
    if (pos_distance(monster->actor.pos, pos) <= 1)
        return true;
    VEC_EACH (const struct behaviour, behaviour, &monster->def->behaviours)
        if (behaviour->kind == BEHAVIOUR_SHOOT &&
            reach_of_behaviour(floor, monster, behaviour, pos))
            return true;
    return false;
}

bool reach_threatens(const struct floor *floor, struct pos pos)
{
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (monster_is_alive(monster) && monster->mood == MOOD_HUNTING &&
            (reach_covers(floor, monster, pos) || monster_blow_covers(floor, monster, pos)))
            return true;
    }
    return false;
}

static bool has_in_reach(const struct floor *floor, const struct monster *monster,
                         const struct character *who)
{
    return monster_sees(monster, who) && reach_covers(floor, monster, who->actor.pos);
}

struct character *reach_holder(const struct world *world, const struct floor *floor,
                               const struct monster *monster)
{
    struct character *quarry = monster_quarry(world, floor, monster);
    if (!quarry || monster->mood != MOOD_HUNTING)
        return NULL;
    return monster->queued || has_in_reach(floor, monster, quarry) ? quarry : NULL;
}

bool reach_is_away(const struct world *world, const struct character *who)
{
    return !who->connected && !world_rules_before(world, 2);
}

/* It may be up against them, or anywhere in a queue that is. */
static bool bars_way(const struct world *world, const struct monster *monster,
                     const struct character *friend, const struct character *who)
{
    struct floor *floor = world_floor_of(world, friend);
    bool is_its_quarry = monster->quarry == friend->actor.id;
    if (monster->mood != MOOD_HUNTING || !monster_is_alive(monster) ||
        (!is_its_quarry && pos_distance(friend->actor.pos, monster->actor.pos) > 1))
        return false;
    struct pos next = ai_next_cell(floor, monster->actor.pos, who->actor.pos);
    return pos_equal(next, friend->actor.pos) ||
           (is_its_quarry && monster->queued && floor_monster_at(floor, next));
}

struct character *reach_keeper(const struct world *world, const struct floor *floor,
                               const struct monster *monster, const struct character *who)
{
    struct character *holder = reach_holder(world, floor, monster);
    if (holder && !reach_is_away(world, holder))
        return holder;
    WORLD_EACH_CHARACTER (friend, world)
        if (friend != who && reach_is_away(world, friend) &&
            character_stands_on(friend, floor->number) && bars_way(world, monster, friend, who))
            return friend;
    return NULL;
}

static struct character *fallen_in_its_way(const struct world *world, const struct floor *floor,
                                           const struct monster *monster)
{
    WORLD_EACH_CHARACTER (who, world)
        if (monster->queued && who->life == LIFE_DOWN && character_is_on(who, floor->number) &&
            pos_distance(who->actor.pos, monster->actor.pos) == 1)
            return who;
    return NULL;
}

/* A covering shot flies in the very tick of the friend's action, and is the one that it allows. */
static bool has_shot_since(const struct world *world, const struct engagement *engagement,
                           const struct character *holder)
{
    bool in_same_tick = engagement->shot_tick > 0 && engagement->shot_tick == holder->acted_tick;
    return engagement->shot_tick > holder->acted_tick ||
           (in_same_tick && !world_rules_before(world, 2));
}

struct character *reach_standoff(const struct world *world, const struct floor *floor,
                                 const struct monster *monster, const struct character *who)
{
    struct character *holder = reach_keeper(world, floor, monster, who);
    const struct engagement *engagement = monster_find_engagement(monster, who->actor.id);
    if (holder == who)
        holder = fallen_in_its_way(world, floor, monster);
    if (!holder || !engagement || has_in_reach(floor, monster, who))
        return NULL;
    /* One action may do several harms, so a harm in this very input does not count against it. */
    return has_shot_since(world, engagement, holder) && engagement->shot_tick < world->tick ? holder
                                                                                            : NULL;
}

void reach_note_harm(const struct world *world, const struct floor *floor, struct monster *monster,
                     const struct character *who)
{
    if (!has_in_reach(floor, monster, who))
        monster_engagement(monster, who->actor.id)->shot_tick = world->tick;
}
