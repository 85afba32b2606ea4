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
    monster->def = def;
    monster->floors_grown = int_max(floor->level->depth - def->rarity.min_floor, 0);
    monster->post = pos;
    int hp = int_max(monster_base_stats(monster).hp, 1);
    monster->actor = (struct actor){
        .id = world_new_id(world), .is_monster = true, .pos = pos, .hp = hp, .max_hp = hp};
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

static int grown(const struct monster *monster, int value, int percent_per_floor)
{
    return percent_of(value, 100 + monster->floors_grown * percent_per_floor);
}

struct stats monster_base_stats(const struct monster *monster)
{
    const struct monster_def *def = monster->def;
    struct stats stats = def->stats;
    stats.hp = grown(monster, stats.hp, def->hp_per_floor_percent);
    stats.min_attack = grown(monster, stats.min_attack, def->attack_per_floor_percent);
    stats.max_attack = grown(monster, stats.max_attack, def->attack_per_floor_percent);
    stats.defence = grown(monster, stats.defence, def->attack_per_floor_percent);
    return stats;
}

int monster_worth(const struct monster *monster)
{
    return grown(monster, monster->def->xp, monster->def->hp_per_floor_percent) +
           monster->actor.max_hp / 6;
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
    if (!reach_keeper(world, floor, monster, who))
        monster_hunt(monster, who);
}
