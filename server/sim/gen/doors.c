/* Doors. A lock guards only treasure, and a hidden door only treasure or a shortcut. */
#include "server/sim/gen/blueprint.h"

enum { CLOSED_PERCENT = 50, OPEN_PERCENT = 20, HIDING_PERCENT = 15, HIDING_TRIES = 3 };
enum { LOCKED_CLOSET_PERCENT = 45, HIDDEN_CLOSET_PERCENT = 55, CLOSET_TRIES = 200 };
enum { CLOSET_DEPTH_BONUS = 2 };

static void hide_if_shortcut(struct blueprint *blueprint, struct pos door)
{
    enum terrain terrain = blueprint_terrain(blueprint, door);
    int reached_before = blueprint->reached_count;
    blueprint_set(blueprint, door, TERRAIN_DOOR_HIDDEN);
    blueprint_flood(blueprint);
    if (blueprint->reached_count < reached_before - 1) {
        blueprint_set(blueprint, door, terrain);
        blueprint->reached_count = reached_before;
    }
}

void doors_hang(struct blueprint *blueprint)
{
    blueprint_flood(blueprint);
    int hiding_tries = HIDING_TRIES;
    for (int i = 0; i < BLUEPRINT_AREA; i++) {
        if (!(blueprint->marks[i] & MARK_DOORWAY))
            continue;
        int roll = rng_below(blueprint->rng, 100);
        if (roll < CLOSED_PERCENT + OPEN_PERCENT)
            blueprint_set(blueprint, blueprint_pos(i),
                          roll < CLOSED_PERCENT ? TERRAIN_DOOR_CLOSED : TERRAIN_DOOR_OPEN);
        if (hiding_tries > 0 && rng_percent(blueprint->rng, HIDING_PERCENT)) {
            hiding_tries--;
            hide_if_shortcut(blueprint, blueprint_pos(i));
        }
    }
}

static bool is_solid_rock(const struct blueprint *blueprint, struct rect rect)
{
    if (!blueprint_is_clear(blueprint, rect, MARK_SEALED))
        return false;
    for (int i = 0; i < rect_area(rect); i++)
        if (blueprint_terrain(blueprint, rect_cell(rect, i)) != TERRAIN_WALL)
            return false;
    return true;
}

/* Three cells by three, behind a door that is `dir` from `porch`. */
static bool cut_closet(struct blueprint *blueprint, struct pos porch, enum dir dir,
                       enum terrain door)
{
    struct pos centre = {porch.x + 3 * dir_offsets[dir].x, porch.y + 3 * dir_offsets[dir].y};
    struct rect inside = rect_grow((struct rect){centre.x, centre.y, 1, 1}, 1);
    struct rect walls = rect_grow(inside, 1);
    if (!blueprint_marked(blueprint, porch, MARK_ROOM) || !is_solid_rock(blueprint, walls))
        return false;

    blueprint_light(blueprint, walls);
    for (int i = 0; i < rect_area(walls); i++)
        blueprint_mark(blueprint, rect_cell(walls, i), MARK_SEALED);
    for (int i = 0; i < rect_area(inside); i++)
        blueprint_set(blueprint, rect_cell(inside, i), TERRAIN_FLOOR);
    blueprint_set(blueprint, pos_step(porch, dir), door);
    blueprint_mark(blueprint, porch, MARK_KEPT);
    blueprint_place(blueprint, PLACE_ITEM, centre)->depth_bonus = CLOSET_DEPTH_BONUS;
    blueprint_place(blueprint, PLACE_GOLD, pos_step(centre, dir))->depth_bonus = CLOSET_DEPTH_BONUS;
    return true;
}

static void add_closet(struct blueprint *blueprint, enum terrain door)
{
    for (int i = 0; i < CLOSET_TRIES; i++) {
        int cell = blueprint->reached[rng_below(blueprint->rng, blueprint->reached_count)];
        enum dir dir = dir_turn(DIR_N, 2 * rng_below(blueprint->rng, 4));
        if (cut_closet(blueprint, blueprint_pos(cell), dir, door))
            return;
    }
}

void doors_add_closets(struct blueprint *blueprint)
{
    if (blueprint->key != DEF_NONE && rng_percent(blueprint->rng, LOCKED_CLOSET_PERCENT))
        add_closet(blueprint, TERRAIN_DOOR_LOCKED);
    if (rng_percent(blueprint->rng, HIDDEN_CLOSET_PERCENT))
        add_closet(blueprint, TERRAIN_DOOR_HIDDEN);
}
