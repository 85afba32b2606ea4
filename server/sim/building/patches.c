#include "server/sim/building/patches.h"

#include <limits.h>

#include "server/sim/building/layers.h"
#include "server/sim/building/reactions.h"
#include "server/sim/map/features.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/clock.h"

enum {
    NEAR_CELLS = 16,
    DOOR_CATCHES_PERCENT = 15,
    DRIFT_PERCENT = 35,
    DRIFT_ROUNDS_LOST = 2, /* So that a cloud thins toward its edge, and ends. */
    FAN_REACH = 7,
    CELL_WORK = 100,
};

/* A door that a level's rules open and shut is too important to burn. */
static bool burn_door(const struct cause *cause, struct pos pos, const struct material_def *fire)
{
    struct floor *floor = cause->floor;
    if (floor_terrain(floor, pos) != TERRAIN_DOOR_CLOSED ||
        !work_afford(cause->world, WORK_EFFECTS, floor->features.count + floor->active.count) ||
        features_has_gate_at(floor, pos) || !reactions_may_place(cause, pos, fire) ||
        !rng_percent(&cause->world->rng, DOOR_CATCHES_PERCENT))
        return false;
    floor_set_terrain(floor, pos, TERRAIN_FLOOR);
    floor->sight_is_stale = true;
    news_seen(cause->world, floor,
              (struct report){.kind = "terrain", .at = &pos, .text = "A door burns through."});
    return reactions_place(cause, pos, fire, 0);
}

static bool could_react(const struct floor *floor, struct pos pos, enum stimulus stimulus)
{
    LAYERS_EACH (def, floor, pos)
        if (def->reactions[stimulus].exists && def->reactions[stimulus].becomes != DEF_NONE)
            return true;
    return false;
}

/* Returns whether anything around could still be changed by it. */
static bool spread(const struct cause *cause, struct pos centre, const struct material_def *def)
{
    bool has_work = false;
    for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++) {
        struct pos pos = pos_step(centre, dir);
        reactions_stimulate(cause, pos, def->emits);
        if (def->burns_doors && def->lasts)
            burn_door(cause, pos, def);
        has_work |= !def->lasts && could_react(cause->floor, pos, def->emits);
    }
    return has_work;
}

/* The way that a working fan blows across the cell, or DIR_NONE. */
static enum dir wind_at(const struct floor *floor, struct pos pos)
{
    for (enum dir dir = DIR_N; floor->census.fans && dir < DIR_NONE; dir += 2) {
        struct pos upwind = pos;
        for (int step = 0; step < FAN_REACH && floor_is_clear(floor, upwind); step++) {
            upwind = pos_step(upwind, dir_turn(dir, DIR_COUNT / 2));
            for (int side = -2; side <= 2; side += 2) {
                struct pos at = side ? pos_step(upwind, dir_turn(dir, side)) : upwind;
                const struct material_def *fan = layers_at(floor, at, LAYER_OBJECT);
                if (fan && fan->blows == (int)dir + 1 && layers_is_working(floor, fan))
                    return dir;
            }
        }
    }
    return DIR_NONE;
}

static void drift(const struct cause *cause, struct active_cell cell,
                  const struct material_def *def)
{
    struct floor *floor = cause->floor;
    enum dir wind = wind_at(floor, cell.pos);
    if (wind != DIR_NONE) {
        struct pos next = pos_step(cell.pos, wind);
        if (!layers_at(floor, next, def->layer) && reactions_afford_change(cause) &&
            reactions_place(cause, next, def, cell.rounds))
            layers_remove(floor, cell.pos, def->layer);
        return;
    }
    if (cell.rounds <= DRIFT_ROUNDS_LOST || !rng_percent(&cause->world->rng, DRIFT_PERCENT))
        return;
    struct pos next = pos_step(cell.pos, (enum dir)(2 * rng_below(&cause->world->rng, 4)));
    if (!layers_at(floor, next, def->layer) && reactions_afford_change(cause))
        reactions_place(cause, next, def, int_max(cell.rounds / 2 - 1, 1));
}

static void expire(const struct cause *cause, struct active_cell cell,
                   const struct material_def *def)
{
    const struct reaction *reaction = &def->reactions[STIMULUS_LEFT_ALONE];
    bool reacted = reactions_stimulate_layer(cause, cell.pos, cell.layer, STIMULUS_LEFT_ALONE);
    bool must_wait = !reacted && reaction->exists && reaction->becomes >= 0 &&
                     !reactions_may_place(cause, cell.pos,
                                          &cause->floor->campaign->materials.at[reaction->becomes]);
    if (!must_wait && !(reacted && reaction->becomes != DEF_NONE))
        layers_remove(cause->floor, cell.pos, cell.layer);
}

/* By index, since whatever a cell sets off joins the list. */
static void advance(struct cause *cause, size_t index)
{
    struct floor *floor = cause->floor;
    struct active_cell cell = floor->active.at[index];
    const struct material_def *def = layers_at(floor, cell.pos, cell.layer);
    cause->instigator = cell.instigator;
    if (cell.is_fresh) {
        floor->active.at[index].is_fresh = false;
        return;
    }
    bool has_work = def->spreads && spread(cause, cell.pos, def);
    if (!def->lasts) {
        floor->active.at[index].is_over |= !has_work;
        return;
    }
    floor->active.at[index].rounds = cell.rounds = int_max(cell.rounds - 1, 0);
    if (floor->active.at[index].is_over)
        return;
    if (cell.rounds == 0)
        expire(cause, cell, def);
    else if (def->drifts)
        drift(cause, cell, def);
}

static void close_round(struct world *world, struct floor *floor, int patch)
{
    VEC_EACH (struct pace, pace, &floor->patches.at[patch].paces) {
        struct character *who = world_standing(world, floor, pace->player);
        pace->awaited = who && pace->spent > 0;
        pace->spent = who ? int_max(pace->spent - ROUND_TIME, 0) : 0;
        if (who)
            who->exposed = pace->awaited;
    }
    struct cause cause = {.world = world, .floor = floor};
    for (size_t i = 0, count = floor->active.count; i < count; i++)
        if (floor->active.at[i].patch == patch && !floor->active.at[i].is_over)
            advance(&cause, i);
    WORLD_EACH_CHARACTER (who, world)
        who->exposed = false;
}

static struct pace *pace_of(struct patch *patch, int player)
{
    struct pace *spare = NULL;
    VEC_EACH (struct pace, pace, &patch->paces) {
        if (pace->player == player)
            return pace;
        if (!pace->awaited && !pace->spent)
            spare = pace;
    }
    spare = spare ? spare : VEC_PUSH(&patch->paces);
    spare->player = player;
    return spare;
}

static bool round_is_due(const struct world *world, const struct floor *floor, struct patch *patch,
                         int player)
{
    int spent = pace_of(patch, player)->spent;
    if (spent < ROUND_TIME || spent >= 2 * ROUND_TIME)
        return spent >= ROUND_TIME;
    VEC_EACH (const struct pace, pace, &patch->paces)
        if (pace->awaited && pace->spent < ROUND_TIME && world_standing(world, floor, pace->player))
            return false;
    return true;
}

static void measure_distances(const struct floor *floor, struct pos from, int *distances)
{
    for (size_t patch = 0; patch < PATCHES_MAX; patch++)
        distances[patch] = INT_MAX;
    VEC_EACH (const struct active_cell, cell, &floor->active)
        distances[cell->patch] = int_min(distances[cell->patch], pos_distance(cell->pos, from));
}

/* A patch that is far from this player is theirs only if it is no nearer to another. */
static void find_own_patches(const struct world *world, const struct floor *floor,
                             const struct character *who, bool *is_own)
{
    int own[PATCHES_MAX];
    int others[PATCHES_MAX];
    bool is_measured = false;
    for (size_t patch = 0; patch < floor->patches.count; patch++)
        is_own[patch] = true;
    WORLD_EACH_CHARACTER (other, world) {
        if (other == who || !character_stands_on(other, floor->number))
            continue;
        if (!is_measured)
            measure_distances(floor, who->actor.pos, own);
        is_measured = true;
        measure_distances(floor, other->actor.pos, others);
        for (size_t patch = 0; patch < floor->patches.count; patch++)
            if (own[patch] > NEAR_CELLS &&
                (others[patch] <= NEAR_CELLS || (other->connected && others[patch] < own[patch])))
                is_own[patch] = false;
    }
}

/* Drops the cells that are over and the patches that are empty, and numbers the rest afresh. */
static void sweep(struct floor *floor)
{
    int numbers[PATCHES_MAX] = {0};
    size_t kept = 0;
    VEC_EACH (const struct active_cell, cell, &floor->active) {
        if (cell->is_over)
            continue;
        numbers[cell->patch] = 1;
        if (cell != &floor->active.at[kept])
            floor->active.at[kept] = *cell;
        kept++;
    }
    floor->active.count = kept;
    kept = 0;
    for (size_t patch = 0; patch < floor->patches.count; patch++) {
        if (!numbers[patch]) {
            VEC_FREE(&floor->patches.at[patch].paces);
            continue;
        }
        numbers[patch] = (int)kept;
        floor->patches.at[kept++] = floor->patches.at[patch];
    }
    if (kept < floor->patches.count)
        VEC_EACH (struct active_cell, cell, &floor->active)
            cell->patch = numbers[cell->patch];
    floor->patches.count = kept;
    if (floor->active.count == 0)
        VEC_FREE(&floor->active);
}

void patches_spend(struct world *world, const struct character *who, int time)
{
    struct floor *floor = world_floor_of(world, who);
    if (floor->active.count == 0 || !character_stands_on(who, floor->number))
        return;
    sweep(floor);
    work_note(world, CELL_WORK * floor->active.count);
    bool is_own[PATCHES_MAX];
    find_own_patches(world, floor, who, is_own);
    for (size_t patch = 0, count = floor->patches.count; patch < count; patch++) {
        struct pace *pace = pace_of(&floor->patches.at[patch], who->actor.id);
        if (!is_own[patch]) {
            *pace = (struct pace){.player = pace->player};
            continue;
        }
        pace->spent += time;
        while (round_is_due(world, floor, &floor->patches.at[patch], who->actor.id))
            close_round(world, floor, (int)patch);
    }
    sweep(floor);
}
