/* Rounded dens and winding runs, as if gnawed. There are no doors but those of vaults and
 * closets. */
#include "server/sim/gen/canvas.h"

enum { GNAW_ROUNDS = 2, GNAW_PERCENT = 30, SLUMP_PERCENT = 55, SINKHOLE_PERCENT = 30 };

/* Whether the cell is in the oval that fills the rectangle. */
static bool oval_holds(struct rect rect, struct pos pos)
{
    int x = (2 * (pos.x - rect.x) + 1 - rect.width) * rect.height;
    int y = (2 * (pos.y - rect.y) + 1 - rect.height) * rect.width;
    return x * x + y * y <= rect_area(rect) * rect_area(rect);
}

static void dig_den(struct canvas *canvas, struct rect room)
{
    canvas_dig_room(canvas, room);
    for (int i = 0; i < rect_area(room); i++)
        if (!oval_holds(room, rect_cell(room, i)))
            canvas_set(canvas, rect_cell(room, i), TERRAIN_WALL);
}

static int open_sides(const struct canvas *canvas, struct pos pos)
{
    int count = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2)
        count += canvas_is_open(canvas, pos_step(pos, dir));
    return count;
}

/* Eats into the walls here and there, and lets floor elsewhere fall in, so that straight runs
 * wander. */
static void gnaw(struct canvas *canvas)
{
    canvas_flood(canvas);
    for (int i = 0; i < canvas->reached_count; i++) {
        struct pos pos = canvas_pos(canvas->reached[i]);
        for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
            struct pos side = pos_step(pos, dir);
            if (canvas_terrain(canvas, side) == TERRAIN_WALL && canvas_is_inner(side) &&
                !canvas_marked(canvas, side, MARK_SEALED) && rng_percent(canvas->rng, GNAW_PERCENT))
                canvas_set(canvas, side, TERRAIN_FLOOR);
        }
    }
    for (int i = 0; i < canvas->reached_count; i++) {
        struct pos pos = canvas_pos(canvas->reached[i]);
        if (!canvas_marked(canvas, pos, MARK_ROOM) && rng_percent(canvas->rng, SLUMP_PERCENT))
            canvas_obstruct(canvas, pos, TERRAIN_WALL);
    }
}

/* Fills the nooks that gnawing leaves, each of which would be a chore to look into. */
static void smooth(struct canvas *canvas)
{
    canvas_flood(canvas);
    for (int i = canvas->reached_count - 1; i > 0; i--) {
        struct pos pos = canvas_pos(canvas->reached[i]);
        if (open_sides(canvas, pos) <= 1)
            canvas_obstruct(canvas, pos, TERRAIN_WALL);
    }
}

static void sink_hole(struct canvas *canvas, struct rect room)
{
    struct rect hole = {.width = room.width / 2, .height = room.height / 2};
    hole.x = room.x + rng_range(canvas->rng, 2, room.width - hole.width - 2);
    hole.y = room.y + room.height / 4 + 1;
    for (int i = 0; i < rect_area(hole); i++)
        if (oval_holds(hole, rect_cell(hole, i)))
            canvas_obstruct(canvas, rect_cell(hole, i), TERRAIN_HOLE);
}

void style_burrows(struct canvas *canvas)
{
    canvas_scatter_rooms(canvas, 2, (struct size){13, 7}, (struct size){19, 9});
    int count = rng_range(canvas->rng, 9, 11);
    canvas_scatter_rooms(canvas, count, (struct size){7, 5}, (struct size){11, 7});
    for (int i = 0; i < canvas->room_count; i++)
        dig_den(canvas, canvas->rooms[i]);

    int loops = rng_range(canvas->rng, 2, 4);
    tunnels_link(canvas, loops, true);
    for (int i = 0; i < GNAW_ROUNDS; i++)
        gnaw(canvas);
    smooth(canvas);

    for (int i = 1; i < canvas->room_count; i++)
        if (canvas->rooms[i].height >= 7 && rng_percent(canvas->rng, SINKHOLE_PERCENT))
            sink_hole(canvas, canvas->rooms[i]);
}
