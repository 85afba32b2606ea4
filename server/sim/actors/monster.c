#include "server/sim/actors/monster.h"

#include "common/base/mem.h"
#include "server/sim/actors/wounds.h"
#include "server/sim/time/reach.h"
#include "server/sim/world/world.h"

const char *const mood_names[MOOD_COUNT] = {"asleep", "wandering", "hunting", "fleeing"};

const char *monster_state_name(const struct floor *floor, const struct monster *monster)
{
    if (monster->def->needs_power && floor->power_is_off)
        return "off";
    bool roams = false;
    VEC_EACH (const struct behaviour, behaviour, &monster->def->behaviours)
        roams |= behaviour->kind == BEHAVIOUR_WANDER;
    return monster->mood == MOOD_WANDERING && !roams ? "on watch" : mood_names[monster->mood];
}

struct monster *monster_create(struct world *world, struct floor *floor,
                               const struct monster_def *def, struct pos pos, enum origin origin)
{
    struct monster *monster = mem_alloc(1, sizeof *monster);
    int hp = int_max(def->stats.hp, 1);
    monster->actor = (struct actor){
        .id = world_new_id(world), .is_monster = true, .pos = pos, .hp = hp, .max_hp = hp};
    monster->def = def;
    monster->origin = origin;
    monster->born_tick = world->tick;
    monster->mood = MOOD_WANDERING;
    monster->heading = DIR_NONE;
    floor_add_monster(floor, monster);
    return monster;
}

void monster_free(struct monster *monster)
{
    VEC_FREE(&monster->engagements);
    VEC_FREE(&monster->attackers);
    VEC_FREE(&monster->stolen);
    free(monster);
}

bool monster_is_alive(const struct monster *monster)
{
    return monster->actor.hp > 0;
}

int monster_worth(const struct monster *monster)
{
    return monster->def->xp + monster->actor.max_hp / 6;
}

struct engagement *monster_find_engagement(const struct monster *monster, int player)
{
    VEC_EACH (struct engagement, engagement, &monster->engagements)
        if (engagement->player == player)
            return engagement;
    return NULL;
}

struct engagement *monster_engagement(struct monster *monster, int player)
{
    struct engagement *engagement = monster_find_engagement(monster, player);
    if (!engagement) {
        engagement = VEC_PUSH(&monster->engagements);
        engagement->player = player;
    }
    return engagement;
}

struct character *monster_quarry(const struct world *world, const struct floor *floor,
                                 const struct monster *monster)
{
    return monster->quarry ? world_standing(world, floor, monster->quarry) : NULL;
}

bool monster_sees(const struct monster *monster, const struct character *who)
{
    if (monster->actor.status[STATUS_BLIND])
        return pos_distance(monster->actor.pos, who->actor.pos) <= 1;
    return fov_holds(&who->eyes, monster->actor.pos);
}

void monster_hunt(struct monster *monster, const struct character *who)
{
    if (monster->mood != MOOD_FLEEING)
        monster->mood = MOOD_HUNTING;
    if (monster->quarry != who->actor.id)
        monster->queued = false;
    monster->quarry = who->actor.id;
    monster->last_seen = who->actor.pos;
    monster->unseen_rounds = monster->looking_rounds = 0;
}

void monster_frighten(struct monster *monster, const struct character *who, int rounds)
{
    monster->mood = MOOD_FLEEING;
    monster->fear_rounds = rounds;
    monster->blow.target = 0;
    monster_hunt(monster, who);
}

void monster_calm(struct monster *monster, enum mood mood)
{
    monster->mood = mood;
    monster->quarry = monster->blow.target = 0;
    monster->queued = false;
}

/* One that has nobody at hand turns on whoever hit it, so that a friend cannot lead it in circles.
 */
void monster_disturb(struct world *world, const struct floor *floor, struct monster *monster,
                     struct character *who)
{
    who->struck = true;
    wounds_note_attempt(world, floor, monster, who);
    monster_engagement(monster, who->actor.id)->involved = true;
    const struct character *holder = reach_holder(world, floor, monster);
    if (!holder || reach_is_away(world, holder))
        monster_hunt(monster, who);
}

int monster_blow_radius(const struct monster *monster)
{
    return int_min(monster->def->behaviours.at[monster->blow.behaviour].radius, BLOW_RADIUS_MAX);
}

/* A diamond, so that one diagonal step escapes a radius of 1. */
bool monster_blow_covers(const struct monster *monster, struct pos pos)
{
    struct pos centre = monster->blow.centre;
    return monster->blow.target &&
           abs(pos.x - centre.x) + abs(pos.y - centre.y) <= monster_blow_radius(monster);
}
