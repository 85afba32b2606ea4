/* Doors. A lock guards only treasure, and a hidden door only treasure or a shortcut. */
#include "server/sim/gen/canvas.h"

enum { CLOSED_PERCENT = 50, OPEN_PERCENT = 20, HIDING_PERCENT = 15, HIDING_TRIES = 3 };
enum { LOCKED_CLOSET_PERCENT = 45, HIDDEN_CLOSET_PERCENT = 55, CLOSET_TRIES = 200 };
enum { CLOSET_DEPTH_BONUS = 2 };

static void hide_if_shortcut(struct canvas *canvas, struct pos door)
{
    enum terrain terrain = canvas_terrain(canvas, door);
    int reached_before = canvas->reached_count;
    canvas_set(canvas, door, TERRAIN_DOOR_HIDDEN);
    canvas_flood(canvas);
    if (canvas->reached_count < reached_before - 1) {
        canvas_set(canvas, door, terrain);
        canvas->reached_count = reached_before;
    }
}

void doors_hang(struct canvas *canvas)
{
    canvas_flood(canvas);
    int hiding_tries = HIDING_TRIES;
    for (int i = 0; i < CANVAS_AREA; i++) {
        if (!(canvas->marks[i] & MARK_DOORWAY))
            continue;
        int roll = rng_below(canvas->rng, 100);
        if (roll < CLOSED_PERCENT + OPEN_PERCENT)
            canvas_set(canvas, canvas_pos(i),
                       roll < CLOSED_PERCENT ? TERRAIN_DOOR_CLOSED : TERRAIN_DOOR_OPEN);
        if (hiding_tries > 0 && rng_percent(canvas->rng, HIDING_PERCENT)) {
            hiding_tries--;
            hide_if_shortcut(canvas, canvas_pos(i));
        }
    }
}

static bool is_solid_rock(const struct canvas *canvas, struct rect rect)
{
    if (!canvas_is_clear(canvas, rect, MARK_SEALED))
        return false;
    for (int i = 0; i < rect_area(rect); i++)
        if (canvas_terrain(canvas, rect_cell(rect, i)) != TERRAIN_WALL)
            return false;
    return true;
}

/* Three cells by three, behind a door that is `dir` from `porch`. */
static bool cut_closet(struct canvas *canvas, struct pos porch, enum dir dir, enum terrain door)
{
    struct pos centre = {porch.x + 3 * dir_offsets[dir].x, porch.y + 3 * dir_offsets[dir].y};
    struct rect inside = rect_grow((struct rect){centre.x, centre.y, 1, 1}, 1);
    struct rect walls = rect_grow(inside, 1);
    if (!canvas_marked(canvas, porch, MARK_ROOM) || !is_solid_rock(canvas, walls))
        return false;

    canvas_light(canvas, walls);
    for (int i = 0; i < rect_area(walls); i++)
        canvas_mark(canvas, rect_cell(walls, i), MARK_SEALED);
    for (int i = 0; i < rect_area(inside); i++)
        canvas_set(canvas, rect_cell(inside, i), TERRAIN_FLOOR);
    canvas_set(canvas, pos_step(porch, dir), door);
    canvas_mark(canvas, porch, MARK_KEPT);
    canvas_place(canvas, PLACE_ITEM, centre)->depth_bonus = CLOSET_DEPTH_BONUS;
    canvas_place(canvas, PLACE_GOLD, pos_step(centre, dir))->depth_bonus = CLOSET_DEPTH_BONUS;
    return true;
}

static void add_closet(struct canvas *canvas, enum terrain door)
{
    for (int i = 0; i < CLOSET_TRIES; i++) {
        int cell = canvas->reached[rng_below(canvas->rng, canvas->reached_count)];
        enum dir dir = dir_turn(DIR_N, 2 * rng_below(canvas->rng, 4));
        if (cut_closet(canvas, canvas_pos(cell), dir, door))
            return;
    }
}

void doors_add_closets(struct canvas *canvas)
{
    if (canvas->key != DEF_NONE && rng_percent(canvas->rng, LOCKED_CLOSET_PERCENT))
        add_closet(canvas, TERRAIN_DOOR_LOCKED);
    if (rng_percent(canvas->rng, HIDDEN_CLOSET_PERCENT))
        add_closet(canvas, TERRAIN_DOOR_HIDDEN);
}
