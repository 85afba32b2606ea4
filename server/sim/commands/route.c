#include "server/sim/commands/route.h"

#include "server/sim/flood.h"
#include "server/sim/legend.h"
#include "server/sim/sight.h"

bool route_is_safe(const struct floor *floor, struct pos pos)
{
    if (!size_holds(floor->size, pos))
        return false;
    enum code code = floor->memory[size_index(floor->size, pos)];
    return code != CODE_UNKNOWN && code != CODE_TRAP && code != CODE_SPIKES &&
           !code_defs[code].entry.solid;
}

static bool has_monster_beside(const struct floor *floor, struct pos pos)
{
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++)
        if (floor_monster_at(floor, pos_step(pos, dir)))
            return true;
    return false;
}

/* Friends swap places, but not one who is holding a monster off. */
static bool is_passable(const void *context, struct pos pos)
{
    const struct action *action = context;
    if (!route_is_safe(action->floor, pos))
        return false;
    if (!floor_marked(action->floor, pos, MARK_ACTOR) || !sight_reaches(action->who, pos))
        return true;
    return !floor_monster_at(action->floor, pos) && !has_monster_beside(action->floor, pos);
}

static bool is_on_map(const void *context, struct pos pos)
{
    const struct action *action = context;
    return route_is_safe(action->floor, pos);
}

static enum dir search(const struct action *action, flood_test *passes, route_goal *is_goal)
{
    struct flood flood;
    flood_begin(&flood, action->floor->size, action->who->actor.pos, passes, action);
    enum dir dir = DIR_NONE;
    struct pos pos;
    while (dir == DIR_NONE && flood_next(&flood, &pos))
        if (is_goal(action, pos))
            dir = flood_first_step(&flood, pos);
    flood_end(&flood);
    return dir;
}

enum dir route_toward(const struct action *action, route_goal *is_goal)
{
    enum dir dir = search(action, is_passable, is_goal);
    if (dir == DIR_NONE && action->floor->monsters.count > 0)
        dir = search(action, is_on_map, is_goal);
    return dir;
}

static bool is_enemy(const struct action *action, struct pos pos)
{
    return floor_monster_at(action->floor, pos) && sight_reaches(action->who, pos);
}

/* Unseen dark cells on the way to a lit enemy are taken on trust. */
static bool leads_to_enemy(const void *context, struct pos pos)
{
    const struct action *action = context;
    return fov_holds(&action->who->lines, pos) &&
           (is_enemy(action, pos) || is_passable(action, pos) ||
            action->floor->memory[size_index(action->floor->size, pos)] == CODE_UNKNOWN);
}

enum dir route_to_enemy(const struct action *action)
{
    return sight_nearest_monster(action->floor, action->who)
               ? search(action, leads_to_enemy, is_enemy)
               : DIR_NONE;
}

bool route_step_check(struct action *action, enum dir dir)
{
    if (!step_check(action, dir))
        return false;
    if (action->step == STEP_ATTACK)
        return action_refuse(action, "danger", "The %s is in the way.", action->foe->def->name);
    if (action->step != STEP_SWAP)
        return true;
    if (has_monster_beside(action->floor, action->target))
        return action_refuse(action, "blocked", "%s is fighting in the way.", action->friend->name);
    /* Two who go the same way down a hallway would otherwise swap back and forth for ever. */
    if (action->who->displaced)
        action->step = STEP_WAIT;
    return true;
}
