/* What styles draw with. A style claims and digs rooms, joins them, and only then puts things in
 * the way, so that the floor stays in one piece. */
#pragma once

#include "server/sim/gen/blueprint.h"

/* Styles that follow a floor plan leave one side of the floor to vaults, and are mirrored at
 * random. */
#define STYLE(id, name) void style_##name(struct blueprint *blueprint);
#include "server/sim/definitions/styles.def"
#undef STYLE

/* Where a cell of a floor plan is on the floor. */
struct pos layout_pos(const struct blueprint *blueprint, struct pos pos);
/* Claims and digs a room of a floor plan, wall to wall with others if need be. All four numbers are
 * odd. Returns whether there was space. */
bool layout_room(struct blueprint *blueprint, struct rect room);
/* Rooms side by side that fill `strip`, each from `least` to about `most` wide. With DIR_N or
 * DIR_S, each has a doorway on that side. */
void layout_row(struct blueprint *blueprint, struct rect strip, int least, int most, enum dir door);
/* Breaks through the wall that is `dir` from a lattice cell of a floor plan. */
void layout_doorway(struct blueprint *blueprint, struct pos from, enum dir dir);

/* Each sets vaults into the rock that is left. The first is for rooms that are joined already. */
void layout_join_vaults(struct blueprint *blueprint);
void layout_join_all(struct blueprint *blueprint, int loops);

/* The rest take cells of the floor itself, and leave out those that cannot be blocked. */
void layout_line(struct blueprint *blueprint, struct pos from, enum dir dir, int length,
                 enum terrain terrain);
void layout_block(struct blueprint *blueprint, struct rect rect, enum terrain terrain);
void layout_oval(struct blueprint *blueprint, struct rect rect, enum terrain terrain);
/* Walls up what lies outside the oval that fills the room. */
void layout_round_off(struct blueprint *blueprint, struct rect room);
/* A line of the department's `lane`, such as a belt. */
void layout_lane(struct blueprint *blueprint, struct pos from, enum dir dir, int length);
/* One of its `lane_ends`, such as a shredder. */
void layout_lane_end(struct blueprint *blueprint, struct pos pos);
