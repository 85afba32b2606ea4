/* What any monster does about the building: it gets out of harm, goes after cheese, and looks into
 * noises. */
#include "server/sim/ai/mind.h"
#include "server/sim/building/layers.h"
#include "server/sim/map/flood.h"

/* One that is on the hunt is harder to tempt. */
enum { LURE_STEPS = 7, LURE_STEPS_HUNTING = 3, ESCAPE_STEPS = 4 };

typedef bool cell_test(const struct mind *mind, struct pos pos);

static bool is_passable(const void *context, struct pos pos)
{
    const struct mind *mind = context;
    return floor_is_free(mind->floor, pos) && step_is_dared(mind, pos, true);
}

static enum dir toward_nearest(const struct mind *mind, cell_test *is_goal, int steps)
{
    struct flood flood;
    flood_begin(&flood, mind->floor->size, mind->monster->actor.pos, is_passable, mind);
    enum dir dir = DIR_NONE;
    for (struct pos pos; dir == DIR_NONE && flood_next(&flood, &pos) && flood.steps <= steps;)
        if (is_goal(mind, pos))
            dir = flood_first_step(&flood, pos);
    flood_end(&flood);
    return dir;
}

static bool is_bait(const struct mind *mind, struct pos pos)
{
    LAYERS_EACH (def, mind->floor, pos)
        if (def->lures)
            return true;
    return false;
}

/* A hunter gets out on the side of its quarry, if it can. */
static enum dir way_out(const struct mind *mind)
{
    struct pos pos = mind->monster->actor.pos;
    enum dir dir = mind->quarry ? step_toward(mind, mind->monster->last_seen) : DIR_NONE;
    if (dir != DIR_NONE && step_is_open(mind, pos_step(pos, dir)))
        return dir;
    return toward_nearest(mind, step_is_open, ESCAPE_STEPS);
}

/* Far cheaper than the walk that it saves most monsters on most turns. */
static bool has_bait_near(const struct mind *mind, int steps)
{
    VEC_EACH (const int, index, &mind->floor->palette) {
        const struct material_def *def = &mind->floor->campaign->materials.at[*index];
        if (def->lures && layers_lies_near(mind->floor, def, mind->monster->actor.pos, steps))
            return true;
    }
    return false;
}

static enum dir way_to_bait(const struct mind *mind)
{
    const struct monster *monster = mind->monster;
    if (!mind->floor->census.lures || monster->def->machine || monster->def->boss ||
        monster->def->flies || monster->mood == MOOD_FLEEING || is_bait(mind, monster->actor.pos) ||
        (mind->quarry && pos_distance(monster->actor.pos, mind->quarry->actor.pos) <= 1))
        return DIR_NONE;
    int steps = mind->quarry ? LURE_STEPS_HUNTING : LURE_STEPS;
    return has_bait_near(mind, steps) ? toward_nearest(mind, is_bait, steps) : DIR_NONE;
}

bool instinct_can_walk(const struct monster_def *def)
{
    VEC_EACH (const struct behaviour, behaviour, &def->behaviours)
        if (behaviour->kind == BEHAVIOUR_CHASE || behaviour->kind == BEHAVIOUR_WANDER)
            return true;
    return false;
}

static enum dir way_to_noise(const struct mind *mind)
{
    struct monster *monster = mind->monster;
    if (monster->looking_rounds == 0 || mind->quarry)
        return DIR_NONE;
    enum dir dir = step_toward(mind, monster->last_seen);
    bool can_go = dir != DIR_NONE && step_is_open(mind, pos_step(monster->actor.pos, dir));
    monster->looking_rounds = can_go ? monster->looking_rounds - 1 : 0;
    return can_go ? dir : DIR_NONE;
}

bool instinct_act(const struct mind *mind)
{
    const struct monster *self = mind->monster;
    if ((mind->floor->palette.count == 0 && !self->looking_rounds) ||
        self->actor.status[STATUS_STUCK] || !instinct_can_walk(self->def))
        return false;
    enum dir dir = step_is_dared(mind, self->actor.pos, false) ? way_to_bait(mind) : way_out(mind);
    if (dir == DIR_NONE)
        dir = way_to_noise(mind);
    if (dir != DIR_NONE)
        step_take(mind, dir);
    return dir != DIR_NONE;
}
