/* Behaviours that get a monster somewhere. */
#include "server/sim/ai/mind.h"
#include "server/sim/map/sight.h"

enum {
    FLEE_ROUNDS = 6,
    ESCAPE_ROUNDS = 25,
    STUMBLE_PERCENT = 25, /* A monster that never stumbled could never be caught. */
    PAUSE_PERCENT = 30,
    VEER_PERCENT = 10,
    FLIT_PERCENT = 35,
    IMPATIENCE_PERCENT = 25,
    SWARM_EARSHOT = 8,
};

static bool is_hunting(const struct mind *mind)
{
    return mind->quarry && mind->monster->mood == MOOD_HUNTING;
}

static int quarry_distance(const struct mind *mind)
{
    return pos_distance(mind->monster->actor.pos, mind->quarry->actor.pos);
}

void step_act(const struct mind *mind, const struct choice *choice)
{
    step_take(mind, choice->dir);
}

int chase_score(const struct mind *mind, struct choice *choice)
{
    (void)choice;
    return is_hunting(mind) && !pos_equal(mind->monster->actor.pos, mind->monster->last_seen) ? 30
                                                                                              : 0;
}

void chase_act(const struct mind *mind, const struct choice *choice)
{
    (void)choice;
    struct monster *monster = mind->monster;
    enum dir dir = step_toward(mind, monster->last_seen);
    if (dir == DIR_NONE)
        return;
    struct pos next = pos_step(monster->actor.pos, dir);
    const struct character *blocker = world_character_at(mind->world, mind->floor, next);
    if (blocker && blocker->life == LIFE_UP) {
        monster_hunt(monster, blocker);
    } else if (floor_terrain(mind->floor, next) == TERRAIN_DOOR_CLOSED) {
        sight_set_terrain(mind->world, mind->floor, next, TERRAIN_DOOR_OPEN);
        news_seen(mind->world, mind->floor,
                  (struct report){.kind = "door",
                                  .by = &monster->actor,
                                  .at = &next,
                                  .text = "{By} {by:push} a door open."});
    } else {
        struct pos from = monster->actor.pos;
        step_take(mind, dir);
        monster->queued =
            pos_equal(monster->actor.pos, from) && !monster->actor.status[STATUS_STUCK];
    }
}

int wander_score(const struct mind *mind, struct choice *choice)
{
    (void)mind;
    (void)choice;
    return 10;
}

/* It keeps its heading, and turns as little as it must, which takes it along hallways. */
void wander_act(const struct mind *mind, const struct choice *choice)
{
    (void)choice;
    struct monster *monster = mind->monster;
    struct rng *rng = &mind->world->rng;
    if (!mind->quarry && rng_percent(rng, PAUSE_PERCENT))
        return;
    int side = rng_percent(rng, 50) ? 1 : -1;
    if (monster->heading == DIR_NONE)
        monster->heading = (enum dir)rng_below(rng, DIR_COUNT);
    if (rng_percent(rng, VEER_PERCENT))
        monster->heading = dir_turn(monster->heading, side);
    for (int tried = 0; tried < DIR_COUNT; tried++) {
        enum dir dir = dir_turn(monster->heading, (tried + 1) / 2 * (tried % 2 ? side : -side));
        if (step_is_open(mind, pos_step(monster->actor.pos, dir))) {
            step_take(mind, dir);
            if (mind->quarry) /* It has lost the trail, and is casting about. */
                monster->last_seen = monster->actor.pos;
            return;
        }
    }
}

static int score_step_back(const struct mind *mind, struct choice *choice, int score)
{
    choice->dir = step_away(mind, mind->monster->last_seen);
    return choice->dir == DIR_NONE ? 0 : score;
}

int keep_away_score(const struct mind *mind, struct choice *choice)
{
    bool crowded = mind->sees_quarry && quarry_distance(mind) < choice->behaviour->range;
    return crowded ? score_step_back(mind, choice, 70) : 0;
}

int dart_score(const struct mind *mind, struct choice *choice)
{
    return mind->sees_quarry && mind->monster->struck ? score_step_back(mind, choice, 70) : 0;
}

int flee_score(const struct mind *mind, struct choice *choice)
{
    return is_hunting(mind) && !mind->monster->has_fled ? score_step_back(mind, choice, 90) : 0;
}

int escape_score(const struct mind *mind, struct choice *choice)
{
    return mind->monster->stolen.count > 0 ? flee_score(mind, choice) : 0;
}

void flee_act(const struct mind *mind, const struct choice *choice)
{
    struct monster *monster = mind->monster;
    struct pos threat = monster->last_seen;
    monster->has_fled = true;
    monster_frighten(monster, mind->quarry,
                     choice->behaviour->kind == BEHAVIOUR_ESCAPE ? ESCAPE_ROUNDS : FLEE_ROUNDS);
    monster->last_seen = threat;
    news_seen(
        mind->world, mind->floor,
        (struct report){.kind = "status", .by = &monster->actor, .text = "{By} {by:run} for it."});
    step_take(mind, choice->dir);
}

int bolt_score(const struct mind *mind, struct choice *choice)
{
    return mind->monster->mood == MOOD_FLEEING ? score_step_back(mind, choice, 100) : 0;
}

void bolt_act(const struct mind *mind, const struct choice *choice)
{
    if (!rng_percent(&mind->world->rng, STUMBLE_PERCENT))
        step_take(mind, choice->dir);
}

/* It waits just out of reach while others are still on their way. */
int swarm_score(const struct mind *mind, struct choice *choice)
{
    if (!is_hunting(mind) || !mind->sees_quarry ||
        quarry_distance(mind) != choice->behaviour->range)
        return 0;
    bool stragglers = false;
    for (size_t i = 0; i < mind->floor->monsters.count; i++) {
        const struct monster *mate = mind->floor->monsters.at[i];
        int distance = pos_distance(mate->actor.pos, mind->quarry->actor.pos);
        if (mate->def != mind->monster->def || !monster_is_alive(mate) || mate->mood == MOOD_ASLEEP)
            continue;
        if (distance == 1)
            return 0;
        stragglers |= distance > choice->behaviour->range && distance <= SWARM_EARSHOT;
    }
    return stragglers && !rng_percent(&mind->world->rng, IMPATIENCE_PERCENT) ? 40 : 0;
}

/* It smells its quarry through walls. The map's border stays whole. */
int gnaw_score(const struct mind *mind, struct choice *choice)
{
    if (!is_hunting(mind))
        return 0;
    struct size size = mind->floor->size;
    choice->dir = dir_toward(mind->monster->actor.pos, mind->quarry->actor.pos);
    struct pos next = pos_step(mind->monster->actor.pos, choice->dir);
    bool inside = next.x > 0 && next.y > 0 && next.x < size.width - 1 && next.y < size.height - 1;
    bool is_wall = inside && floor_terrain(mind->floor, next) == TERRAIN_WALL;
    return is_wall || (!mind->sees_quarry && floor_is_free(mind->floor, next)) ? 45 : 0;
}

void gnaw_act(const struct mind *mind, const struct choice *choice)
{
    struct pos next = pos_step(mind->monster->actor.pos, choice->dir);
    if (floor_terrain(mind->floor, next) != TERRAIN_WALL) {
        step_take(mind, choice->dir);
        return;
    }
    sight_set_terrain(mind->world, mind->floor, next, TERRAIN_RUBBLE);
    news_seen(mind->world, mind->floor,
              (struct report){.kind = "warning",
                              .by = &mind->monster->actor,
                              .at = &next,
                              .text = "{By} {by:gnaw} through the wall."});
}

int flit_score(const struct mind *mind, struct choice *choice)
{
    if (!rng_percent(&mind->world->rng, FLIT_PERCENT))
        return 0;
    choice->dir = step_at_random(mind);
    return choice->dir == DIR_NONE ? 0 : 66;
}
