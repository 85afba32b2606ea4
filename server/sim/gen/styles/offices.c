/* Floors that an architect drew: rooms wall to wall, with doors between. */
#include "server/sim/gen/styles/layout.h"

/* One pillared hall with a long desk, and side rooms that open onto it. */
void style_lobby(struct blueprint *blueprint)
{
    int width = blueprint_roll_odd(blueprint, 35, 43);
    layout_room(blueprint, (struct rect){1, 17, 7, 5});
    layout_room(blueprint, (struct rect){9, 15, width, 9});
    layout_doorway(blueprint, (struct pos){7, 19}, DIR_E);
    layout_row(blueprint, (struct rect){9, 9, width, 5}, 7, 11, DIR_S);
    layout_row(blueprint, (struct rect){9, 25, width, 5}, 7, 13, DIR_N);
    layout_join_vaults(blueprint);

    struct rect hall = blueprint->rooms[1];
    for (int x = hall.x + 3; x < hall.x + hall.width - 2; x += 4) {
        blueprint_obstruct(blueprint, (struct pos){x, hall.y + 1}, TERRAIN_WALL);
        blueprint_obstruct(blueprint, (struct pos){x, hall.y + hall.height - 2}, TERRAIN_WALL);
    }
    struct pos desk = {hall.x + hall.width / 2 - 3, hall.y + 3};
    layout_line(blueprint, desk, DIR_S, 3, TERRAIN_MACHINE);
    layout_line(blueprint, (struct pos){desk.x + 1, desk.y + 2}, DIR_E, 6, TERRAIN_MACHINE);
    layout_line(blueprint, (struct pos){desk.x + 6, desk.y + 1}, DIR_N, 2, TERRAIN_MACHINE);
}

/* Booths back to back, along one partition. */
static void raise_booths(struct blueprint *blueprint, struct pos from, int booths)
{
    layout_line(blueprint, from, DIR_E, 4 * booths + 1, TERRAIN_WALL);
    for (int i = 0; i <= booths; i++)
        for (enum dir dir = DIR_N; dir <= DIR_S; dir += DIR_S - DIR_N) {
            struct pos foot = pos_step((struct pos){from.x + 4 * i, from.y}, dir);
            layout_line(blueprint, foot, dir, 2, TERRAIN_MACHINE);
        }
}

/* Open plan: three wide rooms of booths, which are overlooked from everywhere. */
void style_cubicles(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 5, 5, 5});
    layout_room(blueprint, (struct rect){7, 3, blueprint_roll_odd(blueprint, 33, 45), 9});
    for (int y = 13; y <= 23; y += 10) {
        int x = blueprint_roll_odd(blueprint, 3, 17);
        layout_room(blueprint, (struct rect){x, y, blueprint_roll_odd(blueprint, 29, 37), 9});
        layout_doorway(blueprint, (struct pos){blueprint_roll_odd(blueprint, 17, 21), y}, DIR_N);
        layout_doorway(blueprint, (struct pos){blueprint_roll_odd(blueprint, 27, 31), y}, DIR_N);
    }
    layout_doorway(blueprint, (struct pos){5, 7}, DIR_E);
    layout_join_vaults(blueprint);

    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        for (int x = room.x + 2, booths; x + 8 < room.x + room.width - 1; x += 4 * booths + 4) {
            booths = rng_range(blueprint->rng, 2, 3);
            booths = int_min(booths, (room.x + room.width - 2 - x) / 4);
            raise_booths(blueprint, (struct pos){x, room.y + 4}, booths);
        }
    }
}

/* A ledger of small offices, each of which opens only into others. */
void style_cells(struct blueprint *blueprint)
{
    enum { COLUMNS = 6, ROWS = 4, MISSING_PERCENT = 15 };
    for (int i = 0; i < COLUMNS * ROWS; i++)
        if (i == 0 || !rng_percent(blueprint->rng, MISSING_PERCENT))
            layout_room(blueprint, (struct rect){5 + i % COLUMNS * 8, 7 + i / COLUMNS * 6, 7, 5});
    layout_join_all(blueprint, 7);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        struct pos desk = {room.x + rng_range(blueprint->rng, 1, 4), room.y + 1 + i % 2 * 2};
        layout_line(blueprint, desk, DIR_E, 2, TERRAIN_MACHINE);
    }
}

/* One broad corridor, and rooms with benches on both sides of it. */
void style_spine(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 17, 5, 3});
    layout_room(blueprint, (struct rect){7, 17, 49, 3});
    layout_doorway(blueprint, (struct pos){5, 17}, DIR_E);
    layout_row(blueprint, (struct rect){7, 9, 49, 7}, 7, 13, DIR_S);
    layout_row(blueprint, (struct rect){7, 21, 49, 7}, 7, 13, DIR_N);
    for (int y = 9; y <= 27; y += 18)
        for (int x = 13; x < 53; x += 2) {
            struct pos wall = layout_pos(blueprint, (struct pos){x + 1, y});
            if (blueprint_terrain(blueprint, wall) == TERRAIN_WALL &&
                rng_percent(blueprint->rng, 50))
                layout_doorway(blueprint, (struct pos){x, y}, DIR_E);
        }
    layout_join_vaults(blueprint);
    for (int i = 2; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        for (int x = room.x + 2; x < room.x + room.width - 2; x += 4)
            layout_line(blueprint, (struct pos){x, room.y + 2}, DIR_S, 3, TERRAIN_MACHINE);
    }
}

/* State rooms in a line, each grander than the last, with a wing on either hand. */
void style_suite(struct blueprint *blueprint)
{
    enum { AXIS = 19, STATE_ROOMS = 4 };
    struct rect room = {.x = 1};
    for (int i = 0; i < STATE_ROOMS; i++, room.x += room.width + 1) {
        room.width = i == STATE_ROOMS - 1 ? 17 : blueprint_roll_odd(blueprint, 9, 11);
        room.height = 5 + 4 * ((i + 1) / 2);
        room.y = AXIS - room.height / 2;
        layout_room(blueprint, room);
        if (i == 0)
            continue;
        layout_doorway(blueprint, (struct pos){room.x, AXIS}, DIR_W);
        int x = (room.x + room.width / 2) | 1;
        int half = 2 * rng_range(blueprint->rng, 1, 2);
        layout_room(blueprint, (struct rect){x - half, room.y - 6, 2 * half + 1, 5});
        layout_room(blueprint, (struct rect){x - half, room.y + room.height + 1, 2 * half + 1, 5});
        layout_doorway(blueprint, (struct pos){x, room.y}, DIR_N);
        layout_doorway(blueprint, (struct pos){x, room.y + room.height - 1}, DIR_S);
    }
    layout_join_vaults(blueprint);
    for (int i = 1; i < blueprint->room_count; i += 3) {
        layout_round_off(blueprint, blueprint->rooms[i]);
        layout_oval(blueprint, rect_grow(blueprint->rooms[i], -4), TERRAIN_MACHINE);
    }
}

/* A dining hall of long tables and a counter, with kitchens and larders behind. */
void style_refectory(struct blueprint *blueprint)
{
    int width = blueprint_roll_odd(blueprint, 33, 41);
    layout_room(blueprint, (struct rect){1, 25, 7, 5});
    layout_room(blueprint, (struct rect){9, 19, width, 11});
    layout_doorway(blueprint, (struct pos){7, 27}, DIR_E);
    layout_row(blueprint, (struct rect){9, 13, width, 5}, 11, 17, DIR_S);
    layout_row(blueprint, (struct rect){9, 9, width, 3}, 5, 7, DIR_S);
    layout_join_vaults(blueprint);

    struct rect hall = blueprint->rooms[1];
    for (int x = hall.x + 3; x + 6 < hall.x + hall.width; x += 9)
        for (int y = hall.y + 2; y < hall.y + hall.height - 1; y += 3)
            if (rng_percent(blueprint->rng, 85))
                layout_line(blueprint, (struct pos){x, y}, DIR_E, 5, TERRAIN_MACHINE);
}

/* One long way there and back, through rooms whose barriers make it longer. */
void style_checkpoints(struct blueprint *blueprint)
{
    enum { ROWS = 3 };
    for (int row = 0; row < ROWS; row++)
        layout_row(blueprint, (struct rect){3, 5 + 10 * row, 51, 5}, 11, 15, DIR_NONE);
    for (int row = 0; row < ROWS; row++)
        for (struct pos pos = {3, 7 + 10 * row}; pos.x < 53; pos.x += 2)
            if (blueprint_terrain(blueprint, layout_pos(blueprint, pos_step(pos, DIR_E))) ==
                TERRAIN_WALL)
                layout_doorway(blueprint, pos, DIR_E);
    for (int row = 0; row < ROWS - 1; row++) {
        int x = row % 2 ? 3 : 51;
        layout_room(blueprint, (struct rect){x, 11 + 10 * row, 3, 3});
        layout_doorway(blueprint, (struct pos){x, 11 + 10 * row}, DIR_N);
        layout_doorway(blueprint, (struct pos){x + 2, 13 + 10 * row}, DIR_S);
    }
    layout_join_vaults(blueprint);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        for (int x = 3; x < room.width - 2; x += 4) {
            bool from_top = x % 8 == 3;
            struct pos foot = {room.x + x, from_top ? room.y : room.y + room.height - 1};
            layout_line(blueprint, foot, from_top ? DIR_S : DIR_N, 3, TERRAIN_MACHINE);
        }
    }
}
