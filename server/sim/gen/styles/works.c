/* Floors that are built round their lanes: belts, or channels of something hot. */
#include "server/sim/gen/styles/layout.h"

static void run_belt(struct blueprint *blueprint, struct pos west, int length, bool eastward)
{
    struct pos east = {west.x + length - 1, west.y};
    layout_lane_end(blueprint, eastward ? east : west);
    layout_lane(blueprint, eastward ? west : east, eastward ? DIR_E : DIR_W, length - 1);
}

/* Long halls, with lanes down the middle that end in something. */
void style_halls(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 3, 5, 5});
    for (int y = 3; y < 30; y += 8) {
        int x = blueprint_roll_odd(blueprint, 9, 19);
        layout_room(blueprint, (struct rect){x, y, blueprint_roll_odd(blueprint, 29, 37), 5});
        if (y > 3 && rng_percent(blueprint->rng, 60))
            layout_room(blueprint, (struct rect){x - 6, y, 5, 3});
    }
    layout_join_all(blueprint, 3);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect hall = blueprint->rooms[i];
        int length = (hall.width - 6) / 2;
        for (int half = 0; half < 2 && length > 2; half++)
            run_belt(blueprint, (struct pos){hall.x + 2 + half * (length + 2), hall.y + 2}, length,
                     rng_percent(blueprint->rng, 50));
    }
}

/* Bays that are cut across by wide lanes, with gaps to cross by. */
void style_channels(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 17, 5, 5});
    for (int i = 0; i < 4; i++) {
        int width = blueprint_roll_odd(blueprint, 19, 23);
        int height = blueprint_roll_odd(blueprint, 9, 11);
        layout_room(blueprint, (struct rect){i % 2 ? 33 : 32 - width, i / 2 ? 21 : 18 - height,
                                             width, height});
    }
    layout_join_all(blueprint, 2);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect bay = blueprint->rooms[i];
        layout_round_off(blueprint, bay);
        for (int x = bay.x + 5; x < bay.x + bay.width - 5; x += 8) {
            int bridge = rng_range(blueprint->rng, 2, bay.height - 4);
            for (int side = 0; side < 2; side++) {
                layout_lane(blueprint, (struct pos){x + side, bay.y}, DIR_S, bridge);
                layout_lane(blueprint, (struct pos){x + side, bay.y + bay.height - 1}, DIR_N,
                            bay.height - bridge - 2);
            }
        }
    }
}

/* Shops in a chain, in each of which a lane runs round a machine and into something. */
void style_assembly(struct blueprint *blueprint)
{
    layout_room(blueprint, (struct rect){1, 3, 5, 5});
    for (int i = 0; i < 6; i++) {
        int y = (i % 2 ? 19 : 3) + 2 * rng_below(blueprint->rng, 4);
        layout_room(blueprint, (struct rect){9 + i / 2 * 16, y, 13, 9});
    }
    layout_join_all(blueprint, 2);
    for (int i = 1; i < blueprint->room_count; i++) {
        struct rect loop = rect_grow(blueprint->rooms[i], -2);
        int right = loop.x + loop.width - 1;
        int bottom = loop.y + loop.height - 1;
        layout_block(blueprint, rect_grow(loop, -1), TERRAIN_MACHINE);
        layout_lane_end(blueprint, (struct pos){loop.x, loop.y + 1});
        layout_lane(blueprint, (struct pos){loop.x, loop.y}, DIR_E, loop.width - 1);
        layout_lane(blueprint, (struct pos){right, loop.y}, DIR_S, loop.height - 1);
        layout_lane(blueprint, (struct pos){right, bottom}, DIR_W, loop.width - 1);
        layout_lane(blueprint, (struct pos){loop.x, bottom}, DIR_N, loop.height - 2);
    }
}
