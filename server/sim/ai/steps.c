/* Single steps for monsters. Searches are bounded, so that a turn costs the same on any map. */
#include "server/sim/ai/ai.h"
#include "server/sim/ai/mind.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/shoving.h"
#include "server/sim/map/flood.h"

enum { DETOUR_CELLS = 60, SEARCH_CELLS = 500 };

struct way {
    const struct mind *mind;
    struct pos goal;
    bool through_actors;
};

bool step_is_dared(const struct mind *mind, struct pos pos, bool must)
{
    const struct actor *self = &mind->monster->actor;
    const struct material_def *danger = layers_danger(mind->floor, pos);
    if (!danger || danger->subtle || !contact_touches(mind->floor, self, danger) ||
        self->status[STATUS_CONFUSED])
        return true;
    if (danger->swallows || !danger->lasts)
        return false;
    return must && (!danger->frightens || floor_marked(mind->floor, self->pos, MARK_DANGER));
}

bool step_is_open(const struct mind *mind, struct pos pos)
{
    return floor_is_free(mind->floor, pos) && step_is_dared(mind, pos, false);
}

static bool is_on_way(const void *context, struct pos pos)
{
    const struct way *way = context;
    const struct floor *floor = way->mind->floor;
    if (pos_equal(pos, way->goal) || floor_terrain(floor, pos) == TERRAIN_DOOR_CLOSED)
        return true;
    if (!way->through_actors)
        return step_is_open(way->mind, pos);
    return (floor_is_open(floor, pos) || shoving_roller_at(floor, pos)) &&
           step_is_dared(way->mind, pos, true);
}

static enum dir search(const struct way *way, struct pos from, int cells)
{
    struct flood flood;
    flood_begin(&flood, way->mind->floor->size, from, is_on_way, way);
    enum dir dir = DIR_NONE;
    struct pos pos;
    while (dir == DIR_NONE && cells-- > 0 && flood_next(&flood, &pos))
        if (pos_equal(pos, way->goal))
            dir = flood_first_step(&flood, pos);
    flood_end(&flood);
    return dir;
}

static bool has_straight_way(const struct mind *mind, struct pos from, struct pos goal)
{
    for (int step = 1; step < pos_distance(from, goal); step++)
        if (!floor_is_open(mind->floor, line_at(from, goal, step)) ||
            !step_is_dared(mind, line_at(from, goal, step), false))
            return false;
    return true;
}

/* The free neighbour that is nearest to `pos` (`sign` 1) or furthest from it (-1), if that is an
 * improvement. */
static enum dir best_neighbour(const struct mind *mind, struct pos pos, int sign)
{
    struct pos from = mind->monster->actor.pos;
    int best = sign * pos_distance_squared(from, pos);
    enum dir choice = DIR_NONE;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(from, dir);
        int distance = sign * pos_distance_squared(next, pos);
        if (distance < best && step_is_open(mind, next)) {
            best = distance;
            choice = dir;
        }
    }
    return choice;
}

enum dir step_toward(const struct mind *mind, struct pos goal)
{
    struct pos from = mind->monster->actor.pos;
    if (pos_distance(from, goal) <= 1)
        return dir_toward(from, goal);
    enum dir dir = DIR_NONE;
    if (has_straight_way(mind, from, goal))
        dir = best_neighbour(mind, goal, 1);
    if (dir != DIR_NONE && has_straight_way(mind, pos_step(from, dir), goal))
        return dir;
    dir = search(&(struct way){mind, goal, false}, from, DETOUR_CELLS);
    return dir != DIR_NONE ? dir : search(&(struct way){mind, goal, true}, from, SEARCH_CELLS);
}

struct pos ai_next_cell(struct floor *floor, struct pos from, struct pos goal)
{
    struct mind mind = {.floor = floor, .monster = floor_monster_at(floor, from)};
    return pos_step(from, step_toward(&mind, goal));
}

enum dir step_away(const struct mind *mind, struct pos threat)
{
    struct pos from = mind->monster->actor.pos;
    enum dir dir = best_neighbour(mind, threat, -1);
    return pos_distance(pos_step(from, dir), threat) > 1 ? dir : DIR_NONE;
}

enum dir step_at_random(const struct mind *mind)
{
    enum dir dir = (enum dir)rng_below(&mind->world->rng, DIR_COUNT);
    return step_is_open(mind, pos_step(mind->monster->actor.pos, dir)) ? dir : DIR_NONE;
}

void step_take(const struct mind *mind, enum dir dir)
{
    struct monster *monster = mind->monster;
    struct pos next = pos_step(monster->actor.pos, dir);
    if (monster->actor.status[STATUS_STUCK] || !step_is_dared(mind, next, true))
        return;
    struct pos from = monster->actor.pos;
    if (shoving_roller_at(mind->floor, next))
        shoving_squeeze_past(mind->floor, &monster->actor, next);
    else if (floor_is_free(mind->floor, next))
        floor_move(mind->floor, &monster->actor, next);
    else
        return;
    monster->heading = dir;
    monster->queued = false;
    if (!monster->actor.status[STATUS_BURNING] && !monster->actor.status[STATUS_CONFUSED])
        monster->instigator = 0; /* Where it goes now is its own doing. */
    /* Only in sight, or one that nobody has met would cover the floor. */
    if (monster->def->on_step.count && floor_marked(mind->floor, from, MARK_IN_SIGHT))
        effects_apply(&monster->def->on_step, &(struct cause){.world = mind->world,
                                                              .floor = mind->floor,
                                                              .source = &monster->actor,
                                                              .centre = from});
    if (monster->quarry) /* One that is only pottering about picks its way. */
        shoving_slide(mind->world, mind->floor, &monster->actor, dir);
    contact_tread(mind->world, mind->floor, &monster->actor);
}
