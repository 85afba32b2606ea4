#include "server/sim/commands/route.h"

#include <limits.h>

#include "server/sim/commands/chore_safety.h"
#include "server/sim/map/flood.h"
#include "server/sim/map/hazard.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"

enum { PURSUIT_STEPS_MAX = 4 * FOV_RADIUS_MAX };

struct search {
    const struct action *action;
    struct hazards hazards;
    int steps_max;
    bool past_rollers;
    bool through_hazards;
    bool round_sleepers;
};

static unsigned known_at(const struct floor *floor, struct pos pos)
{
    return floor->memory[size_index(floor->size, pos)];
}

bool route_is_safe(const struct floor *floor, struct pos pos)
{
    if (!size_holds(floor->size, pos) || known_at(floor, pos) == CODE_UNKNOWN)
        return false;
    const struct code_def *known = code_def_known(floor, pos);
    return !known->entry.solid && !known->dangerous;
}

static bool has_monster_beside(const struct floor *floor, struct pos pos)
{
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++)
        if (floor_monster_at(floor, pos_step(pos, dir)))
            return true;
    return false;
}

/* These two are short cuts for most of the cells that a search asks about. */
static inline bool is_empty_floor(const struct search *search, struct pos pos)
{
    const struct hazards *hazards = &search->hazards;
    size_t index = size_index(hazards->floor->size, pos);
    unsigned code = hazards->floor->memory[index];
    return (code == CODE_FLOOR || code == CODE_DARK_FLOOR || code == CODE_BLOOD) &&
           !(hazards->floor->marks[index] & (MARK_ACTOR | MARK_DANGER)) &&
           !(hazards->cells && hazards->cells[index]) &&
           !(search->round_sleepers && hazards->near_sleepers[index]);
}

static inline bool is_wall_or_unknown(const struct search *search, struct pos pos)
{
    unsigned code = known_at(search->hazards.floor, pos);
    return code == CODE_WALL || code == CODE_UNKNOWN;
}

static bool map_lets_by(const struct search *search, struct pos pos)
{
    const struct hazards *hazards = &search->hazards;
    const struct code_def *known = code_def_known(hazards->floor, pos);
    return !known->entry.solid && (!known->dangerous || hazard_is_harmless(hazards, pos)) &&
           (search->past_rollers || !known->rolls) &&
           !(search->round_sleepers && hazard_wakes_sleeper(hazards, pos)) &&
           (search->through_hazards || !hazard_at(hazards, pos));
}

static bool is_on_map(const void *search, struct pos pos)
{
    return !is_wall_or_unknown(search, pos) &&
           (is_empty_floor(search, pos) || map_lets_by(search, pos));
}

/* Friends swap places, but not one who is holding a monster off. */
static bool actors_let_by(const struct action *action, struct pos pos)
{
    if (!floor_marked(action->floor, pos, MARK_ACTOR) || !sight_reaches(action->who, pos))
        return true;
    return !floor_monster_at(action->floor, pos) && !has_monster_beside(action->floor, pos);
}

static bool is_passable(const void *context, struct pos pos)
{
    const struct search *search = context;
    return !is_wall_or_unknown(search, pos) &&
           (is_empty_floor(search, pos) ||
            (map_lets_by(search, pos) && actors_let_by(search->action, pos)));
}

static struct search search_begin(const struct action *action, int steps_max)
{
    return (struct search){.action = action,
                           .hazards = hazards_survey(action->world, action->who),
                           .steps_max = steps_max};
}

static struct route find(const struct search *search, flood_test *passes, route_goal *is_goal)
{
    const struct action *action = search->action;
    struct flood flood;
    flood_begin(&flood, action->floor->size, action->who->actor.pos, passes, search);
    struct route route = {.dir = DIR_NONE, .is_barred = search->through_hazards};
    while (route.dir == DIR_NONE && flood_next(&flood, &route.goal) &&
           flood.steps <= search->steps_max)
        if (is_goal(action, route.goal))
            route.dir = flood_first_step(&flood, route.goal);
    flood_end(&flood);
    return route;
}

/* For a goal that no free way leads to. Most often no way at all does, so the boldest search, which
 * finds whatever the others could, is made first. */
static struct route find_past_obstacles(struct search search, route_goal *is_goal)
{
    const struct floor *floor = search.action->floor;
    struct search boldest = search;
    boldest.past_rollers = boldest.through_hazards = true;
    struct route last_resort = find(&boldest, is_on_map, is_goal);
    if (last_resort.dir == DIR_NONE)
        return last_resort;
    struct route route = {.dir = DIR_NONE};
    if (floor->monsters.count > 0)
        route = find(&search, is_on_map, is_goal);
    search.past_rollers = true;
    if (route.dir == DIR_NONE && floor->palette.count > 0)
        route = find(&search, is_on_map, is_goal);
    return route.dir == DIR_NONE ? last_resort : route;
}

struct route route_toward(const struct action *action, route_goal *is_goal)
{
    struct search search = search_begin(action, INT_MAX);
    struct route route = {.dir = DIR_NONE};
    search.round_sleepers = hazards_note_sleepers(&search.hazards);
    if (search.round_sleepers)
        route = find(&search, is_passable, is_goal);
    bool wakes = search.round_sleepers && route.dir == DIR_NONE;
    search.round_sleepers = false;
    if (route.dir == DIR_NONE)
        route = find(&search, is_passable, is_goal);
    if (route.dir == DIR_NONE)
        route = find_past_obstacles(search, is_goal);
    route.wakes = wakes;
    hazards_free(&search.hazards);
    return route;
}

static bool is_enemy(const struct action *action, struct pos pos)
{
    return floor_monster_at(action->floor, pos) && sight_reaches(action->who, pos);
}

/* The pursuit ends once the player sees that the cell is empty. */
static bool is_pursued(const struct action *action, struct pos pos)
{
    const struct character *who = action->who;
    return is_enemy(action, pos) ||
           (character_is_pursuing(who) && pos_equal(pos, who->pursued) && !sight_reaches(who, pos));
}

/* Cells that nobody has seen are taken on trust. */
static bool leads_to_enemy(const void *context, struct pos pos)
{
    const struct action *action = ((const struct search *)context)->action;
    return is_enemy(action, pos) || is_passable(context, pos) ||
           known_at(action->floor, pos) == CODE_UNKNOWN;
}

static bool leads_to_enemy_in_sight(const void *context, struct pos pos)
{
    const struct search *search = context;
    return fov_holds(&search->action->who->lines, pos) && leads_to_enemy(context, pos);
}

static bool leads_to_pursued(const void *context, struct pos pos)
{
    return leads_to_enemy(context, pos) ||
           is_pursued(((const struct search *)context)->action, pos);
}

static struct route route_in_sight(const struct action *action, route_goal *is_goal)
{
    if (!sight_nearest_monster(action->floor, action->who))
        return (struct route){.dir = DIR_NONE};
    struct search search = search_begin(action, INT_MAX);
    struct route route = find(&search, leads_to_enemy_in_sight, is_goal);
    hazards_free(&search.hazards);
    return route;
}

struct route route_to_enemy(const struct action *action)
{
    return route_in_sight(action, is_enemy);
}

static bool is_awake_enemy(const struct action *action, struct pos pos)
{
    return is_enemy(action, pos) && !floor_monster_at(action->floor, pos)->is_known_asleep;
}

struct route route_to_threat(const struct action *action)
{
    return route_in_sight(action, is_awake_enemy);
}

/* The screen shows all that the party sees, also what is dark or round a corner for this player. */
static bool is_shown_hunter(const struct action *action, struct pos pos)
{
    const struct monster *monster = floor_monster_at(action->floor, pos);
    return monster && monster->mood == MOOD_HUNTING &&
           floor_marked(action->floor, pos, MARK_IN_SIGHT);
}

static bool leads_to_shown_hunter(const void *context, struct pos pos)
{
    return is_shown_hunter(((const struct search *)context)->action, pos) ||
           is_passable(context, pos);
}

static bool leads_past_friends(const void *context, struct pos pos)
{
    return is_shown_hunter(((const struct search *)context)->action, pos) ||
           is_on_map(context, pos);
}

const struct monster *route_shown_hunter(const struct action *action)
{
    if (world_rules_before(action->world, 2))
        return NULL;
    const struct floor *floor = action->floor;
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (is_shown_hunter(action, floor->monsters.at[i]->actor.pos))
            return floor->monsters.at[i];
    return NULL;
}

/* Where the friend fills a corridor, or a blow is aimed at them there, it leads up to them. */
static struct route route_to_friends_fight(const struct action *action)
{
    if (!route_shown_hunter(action))
        return (struct route){.dir = DIR_NONE};
    struct search search = search_begin(action, INT_MAX);
    struct route route = find(&search, leads_to_shown_hunter, is_shown_hunter);
    if (route.dir == DIR_NONE)
        route = find(&search, leads_past_friends, is_shown_hunter);
    search.past_rollers = search.through_hazards = true;
    if (route.dir == DIR_NONE)
        route = find(&search, leads_past_friends, is_shown_hunter);
    hazards_free(&search.hazards);
    return route;
}

static struct route route_to_pursued(const struct action *action)
{
    struct search search = search_begin(action, PURSUIT_STEPS_MAX);
    struct route route = find(&search, leads_to_pursued, is_pursued);
    /* A way that is too long to be worth a detour still counts if all of it is in sight. */
    if (route.dir == DIR_NONE)
        route = route_to_enemy(action);
    search.past_rollers = true;
    if (route.dir == DIR_NONE && action->floor->palette.count > 0)
        route = find(&search, leads_to_pursued, is_pursued);
    search.through_hazards = true;
    if (route.dir == DIR_NONE)
        route = find(&search, leads_to_pursued, is_pursued);
    hazards_free(&search.hazards);
    return route;
}

struct route route_pursue(const struct action *action)
{
    if (world_rules_before(action->world, 2))
        return route_to_enemy(action);
    bool sees_enemy = sight_nearest_monster(action->floor, action->who) != NULL;
    struct route route = {.dir = DIR_NONE};
    if (sees_enemy || character_is_pursuing(action->who))
        route = route_to_pursued(action);
    return sees_enemy || route.dir != DIR_NONE ? route : route_to_friends_fight(action);
}

struct route route_to_trigger(const struct action *action)
{
    struct search search = search_begin(action, INT_MAX);
    search.past_rollers = search.through_hazards = true;
    struct flood flood;
    flood_begin(&flood, action->floor->size, action->who->actor.pos, is_on_map, &search);
    struct route route = {.dir = DIR_NONE, .is_barred = true};
    while (route.dir == DIR_NONE && flood_next(&flood, &route.goal))
        if (hazard_at(&search.hazards, route.goal) == HAZARD_TRIGGER)
            route.dir = flood_first_step(&flood, route.goal);
    flood_end(&flood);
    hazards_free(&search.hazards);
    return route;
}

bool route_step_check(struct action *action, enum dir dir)
{
    if (!step_check(action, dir))
        return false;
    if (action->step == STEP_ATTACK)
        return action_refuse(action, "danger", "The %s is in the way. Fight it, or go round.",
                             action->foe->def->name);
    if (action->step == STEP_SWAP && has_monster_beside(action->floor, action->target))
        return action_refuse(action, "blocked", "%s is fighting in the way. Wait, or go round.",
                             action->friend->name);
    /* Two who go the same way down a hallway would otherwise swap back and forth for ever. */
    if (action->step == STEP_SWAP && action->who->displaced)
        action->step = STEP_WAIT;
    return chore_safety_check(action);
}
