/* Floors of round shapes. */
#include "server/sim/gen/styles/layout.h"

#include "common/base/mem.h"

/* A gallery round a great well, across which everybody sees and shoots. */
void style_ring(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 17, 5, 5});
    layout_room(blueprint, (struct rect){7, 9, 41, 21});
    layout_room(blueprint, (struct rect){49, 15, 7, 9});
    layout_doorway(blueprint, (struct pos){5, 19}, DIR_E);
    layout_doorway(blueprint, (struct pos){49, 19}, DIR_W);
    layout_row(blueprint, (struct rect){19, 3, 17, 5}, 7, 9, DIR_S);
    layout_row(blueprint, (struct rect){19, 31, 17, 5}, 7, 9, DIR_N);
    layout_join_vaults(blueprint);
    struct rect gallery = blueprint->rooms[1];
    layout_round_off(blueprint, gallery);
    struct rect well = {gallery.x + 6, gallery.y + 4, gallery.width - 12, gallery.height - 8};
    int bridge = well.x + rng_range(blueprint->rng, 8, well.width - 9);
    for (int i = 0; i < well.height; i++)
        blueprint_mark(blueprint, (struct pos){bridge, well.y + i}, MARK_KEPT);
    /* Each half grows from the bridge outward, a column at a time. */
    for (int side = -1; side <= 1; side += 2)
        for (int x = bridge + side; x >= well.x && x < well.x + well.width; x += side)
            for (int i = 0; i < well.height; i++) {
                struct pos pos = {x, rect_cell((struct rect){well.y, 0, well.height, 1}, i).x};
                if (rect_oval_holds(well, pos))
                    blueprint_obstruct(blueprint, pos, TERRAIN_HOLE);
            }
}

/* A great boiler in a round hall, and smaller ones on spokes. */
void style_hub(struct blueprint *blueprint)
{
    static const struct pos spokes[] = {{1, 17},  {7, 5},   {23, 1},  {41, 5},
                                        {47, 17}, {41, 27}, {23, 31}, {7, 27}};
    for (size_t i = 0; i < COUNT_OF(spokes); i++)
        if (i == 0 || rng_percent(blueprint->rng, 90))
            layout_room(blueprint, (struct rect){spokes[i].x, spokes[i].y, 9, 7});
    layout_room(blueprint, (struct rect){17, 13, 23, 13});
    layout_join_all(blueprint, 4);
    for (int i = 0; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        layout_round_off(blueprint, room);
        if (i > 0)
            layout_oval(blueprint, rect_grow(room, room.height > 7 ? -4 : -3), TERRAIN_MACHINE);
    }
}

/* Pillared vats that are full of the department's lane, but for a ledge round the edge. */
void style_tanks(struct blueprint *blueprint)
{
    blueprint_scatter_rooms(blueprint, 1, (struct size){5, 5}, (struct size){7, 5});
    blueprint_scatter_rooms(blueprint, 4, (struct size){17, 9}, (struct size){21, 11});
    blueprint_scatter_rooms(blueprint, 7, (struct size){9, 7}, (struct size){11, 7});
    for (int i = 0; i < blueprint->room_count; i++)
        blueprint_dig_room(blueprint, blueprint->rooms[i]);
    layout_join_all(blueprint, 3);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect vat = rect_grow(blueprint->rooms[i], -1);
        for (int cell = 0; cell < rect_area(vat); cell++) {
            struct pos pos = rect_cell(vat, cell);
            struct pos offset = rect_from_corner(vat, pos);
            if (offset.x % 4 == 2 && offset.y == 1)
                blueprint_obstruct(blueprint, pos, TERRAIN_WALL);
            else if (rect_oval_holds(vat, pos))
                layout_lane(blueprint, pos, DIR_E, 1);
        }
    }
}

/* One hollow with no doors, broken up by heaps. */
void style_cavern(struct blueprint *blueprint)
{
    enum { HEAPS = 34, HEAP_STEPS = 22 };
    layout_room(blueprint, (struct rect){1, 17, 5, 5});
    layout_room(blueprint, (struct rect){7, 7, 49, 25});
    layout_doorway(blueprint, (struct pos){5, 19}, DIR_E);
    layout_join_vaults(blueprint);
    struct rect hollow = blueprint->rooms[1];
    layout_round_off(blueprint, hollow);
    for (int heap = 0; heap < HEAPS; heap++) {
        struct pos pos = rect_cell(hollow, rng_below(blueprint->rng, rect_area(hollow)));
        for (int step = 0; step < HEAP_STEPS && rect_holds(hollow, pos); step++) {
            blueprint_obstruct(blueprint, pos, TERRAIN_WALL);
            pos = pos_step(pos, dir_turn(DIR_N, 2 * rng_below(blueprint->rng, 4)));
        }
    }
}
