/* A floor while it is being laid out, and the steps that lay it out. Private to the generator.
 *
 * Rooms and tunnels keep to a lattice of cells whose coordinates are both odd, so that walls are
 * never cut thin. Once rooms are linked, every step keeps the floor in one piece, by blocking only
 * cells that blueprint_can_block() allows. Nothing is ever checked and tried again. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/campaign.h"

enum {
    BLUEPRINT_WIDTH = 79,
    BLUEPRINT_HEIGHT = 39,
    BLUEPRINT_AREA = BLUEPRINT_WIDTH * BLUEPRINT_HEIGHT
};
enum { BLUEPRINT_ROOMS_MAX = 16, BLUEPRINT_VAULTS_MAX = 2, BLUEPRINT_UNREACHED = -1 };

enum {
    MARK_ROOM = 1 << 0,
    MARK_SEALED = 1 << 1,  /* A vault or a closet, walls and all. No later step changes it. */
    MARK_DOORWAY = 1 << 2, /* Where a tunnel breaks through a room's wall. */
    MARK_KEPT = 1 << 3,    /* Must stay walkable. */
    MARK_TAKEN = 1 << 4,   /* Has a placement, or stairs. */
    MARK_BLOCKED = 1 << 5, /* Has a placement that nobody can or should walk on. */
};

struct rect {
    int x;
    int y;
    int width;
    int height;
};

struct blueprint {
    const struct campaign *campaign;
    struct plan *plan;
    struct rng *rng;
    int depth;
    int key; /* The item that opens locks, or DEF_NONE. */

    uint8_t marks[BLUEPRINT_AREA];
    struct rect rooms[BLUEPRINT_ROOMS_MAX]; /* Without their walls. */
    int room_count;
    struct pos porches[BLUEPRINT_VAULTS_MAX]; /* The lattice cell before each vault's way in. */
    int porch_count;

    /* From the last blueprint_flood(): steps from the start, and the cells reached, nearest first.
     */
    int16_t steps[BLUEPRINT_AREA];
    int16_t reached[BLUEPRINT_AREA];
    int reached_count;
};

static inline int blueprint_index(struct pos pos)
{
    return pos.y * BLUEPRINT_WIDTH + pos.x;
}

static inline struct pos blueprint_pos(int index)
{
    return (struct pos){index % BLUEPRINT_WIDTH, index / BLUEPRINT_WIDTH};
}

/* On the map and not on its border. */
static inline bool blueprint_is_inner(struct pos pos)
{
    return pos.x > 0 && pos.y > 0 && pos.x < BLUEPRINT_WIDTH - 1 && pos.y < BLUEPRINT_HEIGHT - 1;
}

static inline enum terrain blueprint_terrain(const struct blueprint *blueprint, struct pos pos)
{
    return tile_terrain(blueprint->plan->tiles[blueprint_index(pos)]);
}

/* Whether the cell has any of these marks. */
static inline bool blueprint_marked(const struct blueprint *blueprint, struct pos pos, int marks)
{
    return (blueprint->marks[blueprint_index(pos)] & marks) != 0;
}

static inline void blueprint_mark(struct blueprint *blueprint, struct pos pos, int marks)
{
    blueprint->marks[blueprint_index(pos)] |= (uint8_t)marks;
}

static inline struct rect rect_grow(struct rect rect, int by)
{
    return (struct rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline int rect_area(struct rect rect)
{
    return rect.width * rect.height;
}

/* From 0 to rect_area() - 1: row by row, and each row from its middle outward. A round obstacle
 * that is set in this order grows in one piece, as blueprint_can_block() needs. */
static inline struct pos rect_cell(struct rect rect, int index)
{
    int nth = index % rect.width;
    int aside = nth % 2 ? -(nth + 1) / 2 : nth / 2;
    return (struct pos){rect.x + rect.width / 2 + aside, rect.y + index / rect.width};
}

/* A lattice cell, where the rectangle is a room. */
static inline struct pos rect_centre(struct rect rect)
{
    return (struct pos){(rect.x + rect.width / 2) | 1, (rect.y + rect.height / 2) | 1};
}

/* blueprint.c */
/* Keeps the cell's light. */
void blueprint_set(struct blueprint *blueprint, struct pos pos, enum terrain terrain);
void blueprint_light(struct blueprint *blueprint, struct rect rect);
/* An odd number from `low` to `high`, which are odd. */
int blueprint_roll_odd(struct blueprint *blueprint, int low, int high);
/* Whether it is on the map, and none of its cells has any of these marks. */
bool blueprint_is_clear(const struct blueprint *blueprint, struct rect rect, int marks);
/* Claims a room without digging it, if it lies `gap` cells clear of the others. The centre of
 * the first is the start. */
bool blueprint_add_room(struct blueprint *blueprint, struct rect room, int gap);
/* Adds rooms anywhere, of odd sizes between these, until there are `count` or none fits. */
void blueprint_scatter_rooms(struct blueprint *blueprint, int count, struct size least,
                             struct size most);
/* Digs the whole room, and most often lights it: less often higher in the tower. */
void blueprint_dig_room(struct blueprint *blueprint, struct rect room);
/* Whether anybody can pass with no key, no search and no harm. Sealed places do not count. */
bool blueprint_is_open(const struct blueprint *blueprint, struct pos pos);
/* Whether it is bare floor, which every way through it can go round. */
bool blueprint_can_block(const struct blueprint *blueprint, struct pos pos);
/* Sets a terrain that nobody walks on, if blueprint_can_block() allows it. */
void blueprint_obstruct(struct blueprint *blueprint, struct pos pos, enum terrain terrain);
/* Fills `steps` and `reached`, over open cells. */
void blueprint_flood(struct blueprint *blueprint);
/* Its `def` is DEF_ROLL. The pointer lasts until the next placement. */
struct placement *blueprint_place(struct blueprint *blueprint, enum placement_kind kind,
                                  struct pos pos);

/* vaults.c: sets vaults into untouched rock. */
void vaults_set_in(struct blueprint *blueprint);

/* tunnels.c: joins all rooms and porches, and then makes `loops` more links. */
void tunnels_link(struct blueprint *blueprint, int loops, bool winding);

/* One file each. They claim, dig, link and furnish rooms. */
void style_rooms(struct blueprint *blueprint);
void style_burrows(struct blueprint *blueprint);
void style_machinery(struct blueprint *blueprint);

/* doors.c */
void doors_hang(struct blueprint *blueprint);
/* Cuts closets of treasure into the rock, behind locked and hidden doors. */
void doors_add_closets(struct blueprint *blueprint);

/* stock.c: adds all that stands or lies outside vaults and closets. Needs a fresh flood. */
void furnish_floor(struct blueprint *blueprint);
