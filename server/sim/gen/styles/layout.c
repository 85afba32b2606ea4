#include "server/sim/gen/styles/layout.h"

#include "server/sim/gen/materials.h"

struct pos layout_pos(const struct blueprint *blueprint, struct pos pos)
{
    return (struct pos){blueprint->flips_x ? BLUEPRINT_WIDTH - 1 - pos.x : pos.x,
                        blueprint->flips_y ? BLUEPRINT_HEIGHT - 1 - pos.y : pos.y};
}

bool layout_room(struct blueprint *blueprint, struct rect room)
{
    struct pos near = layout_pos(blueprint, (struct pos){room.x, room.y});
    struct pos far =
        layout_pos(blueprint, (struct pos){room.x + room.width - 1, room.y + room.height - 1});
    room.x = int_min(near.x, far.x);
    room.y = int_min(near.y, far.y);
    if (!blueprint_add_room(blueprint, room, 1))
        return false;
    blueprint_dig_room(blueprint, room);
    return true;
}

void layout_doorway(struct blueprint *blueprint, struct pos from, enum dir dir)
{
    struct pos wall = pos_step(from, dir);
    blueprint_set(blueprint, layout_pos(blueprint, wall), TERRAIN_FLOOR);
    blueprint_mark(blueprint, layout_pos(blueprint, wall), MARK_DOORWAY);
    blueprint_mark(blueprint, layout_pos(blueprint, from), MARK_KEPT);
    blueprint_mark(blueprint, layout_pos(blueprint, pos_step(wall, dir)), MARK_KEPT);
}

void layout_row(struct blueprint *blueprint, struct rect strip, int least, int most, enum dir door)
{
    int end = strip.x + strip.width;
    for (struct rect room = strip; room.x < end; room.x += room.width + 1) {
        room.width = blueprint_roll_odd(blueprint, least, most);
        if (end - room.x - room.width <= least)
            room.width = end - room.x;
        if (!layout_room(blueprint, room) || door == DIR_NONE)
            continue;
        struct pos inside = {blueprint_roll_odd(blueprint, room.x, room.x + room.width - 1),
                             door == DIR_N ? room.y : room.y + room.height - 1};
        layout_doorway(blueprint, inside, door);
    }
}

void layout_join_vaults(struct blueprint *blueprint)
{
    vaults_set_in(blueprint);
    tunnels_link_porches(blueprint);
}

void layout_join_all(struct blueprint *blueprint, int loops)
{
    vaults_set_in(blueprint);
    tunnels_link(blueprint, loops, false);
}

void layout_line(struct blueprint *blueprint, struct pos from, enum dir dir, int length,
                 enum terrain terrain)
{
    for (; length > 0; length--, from = pos_step(from, dir))
        blueprint_obstruct(blueprint, from, terrain);
}

void layout_block(struct blueprint *blueprint, struct rect rect, enum terrain terrain)
{
    for (int i = 0; i < rect_area(rect); i++)
        blueprint_obstruct(blueprint, rect_cell(rect, i), terrain);
}

void layout_oval(struct blueprint *blueprint, struct rect rect, enum terrain terrain)
{
    for (int i = 0; i < rect_area(rect); i++)
        if (rect_oval_holds(rect, rect_cell(rect, i)))
            blueprint_obstruct(blueprint, rect_cell(rect, i), terrain);
}

/* From the corners inward, so that each new piece of wall touches the last. */
void layout_round_off(struct blueprint *blueprint, struct rect room)
{
    for (int depth = 0; depth < (room.width + room.height) / 2; depth++)
        for (int i = 0; i < rect_area(room); i++) {
            struct pos pos = rect_cell(room, i);
            struct pos offset = rect_from_corner(room, pos);
            if (offset.x + offset.y == depth && !rect_oval_holds(room, pos))
                blueprint_obstruct(blueprint, pos, TERRAIN_WALL);
        }
}

void layout_lane(struct blueprint *blueprint, struct pos from, enum dir dir, int length)
{
    if (!blueprint->department || blueprint->department->lane == DEF_NONE)
        return;
    int material = materials_facing(blueprint->campaign, blueprint->department->lane, dir);
    for (; length > 0; length--, from = pos_step(from, dir))
        materials_lay(blueprint, from, material);
}

void layout_lane_end(struct blueprint *blueprint, struct pos pos)
{
    if (blueprint->department && blueprint->department->lane_ends.count > 0)
        materials_lay(blueprint, pos, blueprint_pick(blueprint, &blueprint->department->lane_ends));
}
