/* Rooms, and dark hallways that loop between them. */
#include "server/sim/gen/styles/layout.h"

#include "common/base/mem.h"

typedef void furnisher(struct blueprint *blueprint, struct rect room);

static void round_corners(struct blueprint *blueprint, struct rect room)
{
    int cut = int_min(room.width, room.height) / 3;
    for (int depth = 0; depth < cut; depth++)
        for (int i = 0; i < rect_area(room); i++) {
            struct pos offset = rect_from_corner(room, rect_cell(room, i));
            if (offset.x + offset.y == depth)
                blueprint_obstruct(blueprint, rect_cell(room, i), TERRAIN_WALL);
        }
}

static void raise_pillars(struct blueprint *blueprint, struct rect room)
{
    for (int i = 0; i < rect_area(room); i++) {
        struct pos offset = rect_from_corner(room, rect_cell(room, i));
        if (offset.y == 1 && offset.x % 4 == 1)
            blueprint_obstruct(blueprint, rect_cell(room, i), TERRAIN_WALL);
    }
}

static void sink_pit(struct blueprint *blueprint, struct rect room)
{
    for (int i = 0; i < rect_area(room); i++) {
        struct pos offset = rect_from_corner(room, rect_cell(room, i));
        if (offset.x >= 2 && offset.y >= 2)
            blueprint_obstruct(blueprint, rect_cell(room, i), TERRAIN_HOLE);
    }
}

void style_rooms(struct blueprint *blueprint)
{
    static furnisher *const furnishers[] = {round_corners, round_corners, raise_pillars, sink_pit};

    blueprint_scatter_rooms(blueprint, 3, (struct size){11, 7}, (struct size){15, 9});
    int count = rng_range(blueprint->rng, 10, 12);
    blueprint_scatter_rooms(blueprint, count, (struct size){5, 3}, (struct size){11, 7});
    for (int i = 0; i < blueprint->room_count; i++)
        blueprint_dig_room(blueprint, blueprint->rooms[i]);

    int loops = rng_range(blueprint->rng, 3, 5);
    tunnels_link(blueprint, loops, false);

    /* The first room stays plain, with space for a party to arrive in. */
    for (int i = 1; i < blueprint->room_count; i++)
        if (blueprint->rooms[i].height >= 5 && rng_percent(blueprint->rng, 70))
            furnishers[rng_below(blueprint->rng, COUNT_OF(furnishers))](blueprint,
                                                                        blueprint->rooms[i]);
}
