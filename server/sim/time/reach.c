#include "server/sim/time/reach.h"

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

/* The monster may be anywhere in a queue whose head is up against them. */
static bool holds_up_queue(const struct floor *floor, const struct monster *monster,
                           const struct character *friend, const struct character *shooter)
{
    struct pos pos = monster->actor.pos;
    if (pos_distance(friend->actor.pos, pos) > pos_distance(shooter->actor.pos, pos))
        return false;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++)
        if (floor_monster_at(floor, pos_step(friend->actor.pos, dir)))
            return true;
    return false;
}

static struct character *barricade(const struct world *world, const struct floor *floor,
                                   const struct monster *monster, const struct character *shooter)
{
    WORLD_EACH_CHARACTER (who, world) {
        if (!monster->queued || who == shooter || !character_is_on(who, floor->number))
            continue;
        if (who->life == LIFE_DOWN
                ? pos_distance(who->actor.pos, monster->actor.pos) == 1
                : reach_is_away(world, who) && holds_up_queue(floor, monster, who, shooter))
            return who;
    }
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
    struct character *holder = reach_holder(world, floor, monster);
    const struct engagement *engagement = monster_find_engagement(monster, who->actor.id);
    if (holder == who || (holder && reach_is_away(world, holder)))
        holder = barricade(world, floor, monster, who);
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
