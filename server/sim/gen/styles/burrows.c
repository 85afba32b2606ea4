/* Rounded dens and winding runs, as if gnawed. There are no doors but those of vaults and
 * closets. */
#include "server/sim/gen/styles/layout.h"

enum { GNAW_ROUNDS = 2, GNAW_PERCENT = 30, SLUMP_PERCENT = 55, SINKHOLE_PERCENT = 30 };

static void dig_den(struct blueprint *blueprint, struct rect room)
{
    blueprint_dig_room(blueprint, room);
    for (int i = 0; i < rect_area(room); i++)
        if (!rect_oval_holds(room, rect_cell(room, i)))
            blueprint_set(blueprint, rect_cell(room, i), TERRAIN_WALL);
}

static int open_sides(const struct blueprint *blueprint, struct pos pos)
{
    int count = 0;
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2)
        count += blueprint_is_open(blueprint, pos_step(pos, dir));
    return count;
}

/* Eats into the walls here and there, and lets floor elsewhere fall in, so that straight runs
 * wander. */
static void gnaw(struct blueprint *blueprint)
{
    blueprint_flood(blueprint);
    for (int i = 0; i < blueprint->reached_count; i++) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        for (enum dir dir = DIR_N; dir < DIR_NONE; dir += 2) {
            struct pos side = pos_step(pos, dir);
            if (blueprint_terrain(blueprint, side) == TERRAIN_WALL && blueprint_is_inner(side) &&
                !blueprint_marked(blueprint, side, MARK_SEALED) &&
                rng_percent(blueprint->rng, GNAW_PERCENT))
                blueprint_set(blueprint, side, TERRAIN_FLOOR);
        }
    }
    for (int i = 0; i < blueprint->reached_count; i++) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        if (!blueprint_marked(blueprint, pos, MARK_ROOM) &&
            rng_percent(blueprint->rng, SLUMP_PERCENT))
            blueprint_obstruct(blueprint, pos, TERRAIN_WALL);
    }
}

/* Fills the nooks that gnawing leaves, each of which would be a chore to look into. */
static void smooth(struct blueprint *blueprint)
{
    blueprint_flood(blueprint);
    for (int i = blueprint->reached_count - 1; i > 0; i--) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        if (open_sides(blueprint, pos) <= 1)
            blueprint_obstruct(blueprint, pos, TERRAIN_WALL);
    }
}

static void sink_hole(struct blueprint *blueprint, struct rect room)
{
    struct rect hole = {.width = room.width / 2, .height = room.height / 2};
    hole.x = room.x + rng_range(blueprint->rng, 2, room.width - hole.width - 2);
    hole.y = room.y + room.height / 4 + 1;
    for (int i = 0; i < rect_area(hole); i++)
        if (rect_oval_holds(hole, rect_cell(hole, i)))
            blueprint_obstruct(blueprint, rect_cell(hole, i), TERRAIN_HOLE);
}

void style_burrows(struct blueprint *blueprint)
{
    blueprint_scatter_rooms(blueprint, 2, (struct size){13, 7}, (struct size){19, 9});
    int count = rng_range(blueprint->rng, 9, 11);
    blueprint_scatter_rooms(blueprint, count, (struct size){7, 5}, (struct size){11, 7});
    for (int i = 0; i < blueprint->room_count; i++)
        dig_den(blueprint, blueprint->rooms[i]);

    int loops = rng_range(blueprint->rng, 2, 4);
    tunnels_link(blueprint, loops, true);
    for (int i = 0; i < GNAW_ROUNDS; i++)
        gnaw(blueprint);
    smooth(blueprint);

    for (int i = 1; i < blueprint->room_count; i++)
        if (blueprint->rooms[i].height >= 7 && rng_percent(blueprint->rng, SINKHOLE_PERCENT))
            sink_hole(blueprint, blueprint->rooms[i]);
}
