/* Floors where things are kept in rows. */
#include "server/sim/gen/styles/layout.h"

/* Tall rooms of shelves that reach the ceiling, so that nobody sees into the next aisle. */
void style_stacks(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 17, 5, 5});
    for (int i = 0; i < 6; i++) {
        int height = blueprint_roll_odd(blueprint, 9, 13);
        int width = blueprint_roll_odd(blueprint, 11, 15);
        layout_room(blueprint,
                    (struct rect){9 + i / 2 * 16, i % 2 ? 21 : 18 - height, width, height});
    }
    layout_join_all(blueprint, 3);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        for (int x = room.x + 2; x < room.x + room.width - 1; x += 3) {
            int gap = rng_range(blueprint->rng, 3, room.height - 4);
            layout_line(blueprint, (struct pos){x, room.y + 1}, DIR_S, gap - 1, TERRAIN_WALL);
            layout_line(blueprint, (struct pos){x, room.y + gap + 1}, DIR_S, room.height - gap - 2,
                        TERRAIN_WALL);
        }
    }
}

/* Racks in long aisles, with a lane down some of them. */
void style_aisles(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 7, 5, 3});
    for (int i = 0; i < 6; i++) {
        int width = blueprint_roll_odd(blueprint, 17, 23);
        layout_room(blueprint, (struct rect){i % 2 ? 33 : 30 - width, 5 + i / 2 * 10, width, 7});
    }
    layout_join_all(blueprint, 3);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        int length = (room.width - 7) / 2;
        for (int x = room.x + 2; x < room.x + room.width - 2; x += length + 3) {
            layout_line(blueprint, (struct pos){x, room.y + 1}, DIR_E, length, TERRAIN_MACHINE);
            layout_line(blueprint, (struct pos){x, room.y + 5}, DIR_E, length, TERRAIN_MACHINE);
            if (rng_percent(blueprint->rng, 50))
                layout_lane(blueprint, (struct pos){x, room.y + 2}, DIR_E, length);
            else
                layout_line(blueprint, (struct pos){x, room.y + 3}, DIR_E, length, TERRAIN_MACHINE);
        }
    }
}

/* One shed, with pallets in blocks and long straight runs between them. */
void style_warehouse(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 17, 5, 5});
    layout_room(blueprint, (struct rect){7, 9, 45, 19});
    layout_doorway(blueprint, (struct pos){5, 19}, DIR_E);
    layout_row(blueprint, (struct rect){blueprint_roll_odd(blueprint, 7, 27), 29, 23, 3}, 5, 7,
               DIR_N);
    layout_join_vaults(blueprint);
    struct rect shed = blueprint->rooms[1];
    for (int y = shed.y + 2; y + 3 < shed.y + shed.height; y += 6)
        for (int x = shed.x + 2; x + 6 < shed.x + shed.width; x += 7) {
            struct rect pallet = {x, y, rng_range(blueprint->rng, 3, 5), 3};
            pallet.height += y + 5 < shed.y + shed.height && rng_percent(blueprint->rng, 50);
            layout_block(blueprint, pallet,
                         rng_percent(blueprint->rng, 70) ? TERRAIN_WALL : TERRAIN_MACHINE);
        }
}

/* Chambers lost in passages that turn at every chance. */
void style_maze(struct blueprint *blueprint)
{
    enum { COLUMNS = 4, ROWS = 3 };
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        struct rect room = {.width = blueprint_roll_odd(blueprint, 5, 7), .height = 5};
        room.x = i % COLUMNS * 14 + blueprint_roll_odd(blueprint, 1, 5);
        room.y = i / COLUMNS * 12 + blueprint_roll_odd(blueprint, 1, 7);
        layout_room(blueprint, room);
    }
    vaults_set_in(blueprint);
    tunnels_link(blueprint, 14, true);
}
