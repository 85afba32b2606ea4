#include "client/ui/game/targets.h"

#include <limits.h>
#include <stdlib.h>

#include "client/ui/game/landmarks.h"

enum { REACH_CELLS = 12 };

bool targets_is_object(const struct game *game, struct pos cell)
{
    return view_cell(&game->view, cell) & CELL_IN_SIGHT && game_terrain_is(game, cell, "object") &&
           game_terrain_at(game, cell)->reacts;
}

static void add(struct targets *targets, struct pos cell)
{
    for (int i = 0; i < targets->count; i++)
        if (pos_equal(targets->at[i], cell))
            return;
    if (targets->count < TARGETS_MAX)
        targets->at[targets->count++] = cell;
}

/* Ring by ring, outwards. Either the objects, or the rest. */
static void add_terrain(struct targets *targets, const struct game *game, bool aiming, bool objects)
{
    struct pos from = game_focus(game);
    bool is_listed[UINT8_MAX + 1] = {false};
    for (int ring = 1; ring <= REACH_CELLS; ring++) {
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += abs(y) == ring ? 1 : 2 * ring) {
                struct pos cell = {from.x + x, from.y + y};
                uint8_t value = view_cell(&game->view, cell);
                if (!(value & CELL_IN_SIGHT) || is_listed[value] ||
                    !game_terrain_is(game, cell, objects ? "object" : "terrain,hazard") ||
                    (aiming && !game_terrain_at(game, cell)->reacts))
                    continue;
                is_listed[value] = !objects;
                add(targets, cell);
            }
        }
    }
}

static int distance_to_any(const struct nearest_things *things, struct pos cell)
{
    int least = INT_MAX;
    for (int i = 0; i < things->count; i++)
        least = int_min(least, pos_distance(cell, thing_pos(things->at[i])));
    return least;
}

/* From `first` on. Ties keep their order. */
static void sort_by_distance_to(struct targets *targets, int first,
                                const struct nearest_things *things)
{
    for (int i = first; i < targets->count; i++) {
        struct pos cell = targets->at[i];
        int distance = distance_to_any(things, cell);
        int place = i;
        for (; place > first && distance_to_any(things, targets->at[place - 1]) > distance; place--)
            targets->at[place] = targets->at[place - 1];
        targets->at[place] = cell;
    }
}

struct targets targets_landmarks(const struct game *game)
{
    struct targets targets = {0};
    struct pos from = game_focus(game);
    landmark_list left = landmarks_list(&game->view);
    while (left.count > 0 && targets.count < TARGETS_MAX) {
        struct landmark *nearest = left.at;
        VEC_EACH (struct landmark, landmark, &left)
            if (pos_distance(from, landmark->pos) < pos_distance(from, nearest->pos))
                nearest = landmark;
        add(&targets, nearest->pos);
        *nearest = left.at[--left.count];
    }
    VEC_FREE(&left);
    return targets;
}

struct targets targets_list(const struct game *game, bool aiming)
{
    struct targets targets = {0};
    struct nearest_things things = game_nearest(game, aiming ? "monster" : NULL);
    for (int i = 0; i < things.count; i++)
        add(&targets, thing_pos(things.at[i]));
    int first_terrain = targets.count;
    add_terrain(&targets, game, aiming, true);
    add_terrain(&targets, game, aiming, false);
    if (aiming)
        sort_by_distance_to(&targets, first_terrain, &things);
    return targets;
}
