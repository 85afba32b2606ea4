/* A floor while it is being laid out, and the steps that lay it out. Private to the generator.
 *
 * Rooms and tunnels keep to a lattice of cells whose coordinates are both odd, so that walls are
 * never cut thin. Once rooms are linked, every step keeps the floor in one piece, by blocking only
 * cells that blueprint_can_block() allows. Nothing is ever checked and tried again. */
#pragma once

#include "server/sim/definitions/campaign.h"
#include "server/sim/gen/shapes.h"

enum {
    BLUEPRINT_WIDTH = 79,
    BLUEPRINT_HEIGHT = 39,
    BLUEPRINT_AREA = BLUEPRINT_WIDTH * BLUEPRINT_HEIGHT
};
enum { BLUEPRINT_ROOMS_MAX = 32, BLUEPRINT_VAULTS_MAX = 2, BLUEPRINT_UNREACHED = -1 };
enum { BLUEPRINT_PORCHES_MAX = BLUEPRINT_VAULTS_MAX + 1 }; /* With a lair's. */

enum {
    MARK_ROOM = 1 << 0,
    MARK_SEALED = 1 << 1,    /* A vault or a closet, walls and all. No later step changes it. */
    MARK_DOORWAY = 1 << 2,   /* Where a tunnel breaks through a room's wall. */
    MARK_KEPT = 1 << 3,      /* Must stay walkable. */
    MARK_TAKEN = 1 << 4,     /* Has a placement, or stairs. */
    MARK_BLOCKED = 1 << 5,   /* Has a placement that nobody can or should walk on. */
    MARK_FURNISHED = 1 << 6, /* Has something that can be used close by. */
    MARK_BED = 1 << 7,       /* Where a furnishing would do most harm to a squad. */
};

struct blueprint {
    const struct campaign *campaign;
    const struct department_def *department; /* May be null. */
    struct plan *plan;
    struct rng *rng;
    int depth;
    int key; /* The item that opens locks, or DEF_NONE. */

    bool flips_x; /* How a style's floor plan is mirrored. */
    bool flips_y;

    uint16_t marks[BLUEPRINT_AREA];
    uint8_t laid[LAYER_COUNT][BLUEPRINT_AREA]; /* A material's index plus one, outside vaults. */
    struct rect rooms[BLUEPRINT_ROOMS_MAX];    /* Without their walls. */
    int room_count;
    struct pos porches[BLUEPRINT_PORCHES_MAX]; /* The lattice cell before each vault's way in. */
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
    blueprint->marks[blueprint_index(pos)] |= (uint16_t)marks;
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

/* One that nobody can or should walk on. The cell must pass blueprint_can_block(). */
struct placement *blueprint_place_blocker(struct blueprint *blueprint, enum placement_kind kind,
                                          struct pos pos);
/* Likewise on a cell that suits furniture, and keeps the cell before it free. */
struct placement *blueprint_place_furniture(struct blueprint *blueprint, enum placement_kind kind,
                                            struct pos pos);
/* Any of a list that is not empty. */
int blueprint_pick(struct blueprint *blueprint, const index_list *list);

/* sites.c: finding a place for something, among the cells of the last flood. */
typedef bool cell_test(const struct blueprint *blueprint, struct pos pos);
/* Visits each once in `reached_count` calls, in a scattered order, from any `at`. */
struct pos blueprint_next_cell(const struct blueprint *blueprint, int *at);
/* Any that passes the test. */
bool blueprint_find(struct blueprint *blueprint, cell_test *test, struct pos *pos);
cell_test blueprint_suits_loot;
cell_test blueprint_suits_monster;
/* With its back to a wall, and a cell before it that can be kept free. */
cell_test blueprint_suits_furniture;

/* vaults.c: sets vaults into rock that no room has claimed. */
void vaults_set_in(struct blueprint *blueprint);
/* Before anything else. `fork` is as in struct gen_brief. */
void vaults_set_in_lair(struct blueprint *blueprint, const struct vault_def *lair,
                        const struct department_def *const fork[2]);

/* tunnels.c: joins all rooms and porches, and then makes `loops` more links. */
void tunnels_link(struct blueprint *blueprint, int loops, bool winding);
/* Joins only the porches, each to the nearest room. */
void tunnels_link_porches(struct blueprint *blueprint);

/* stairs.c: `fork` is as in struct gen_brief. Needs a fresh flood. */
void stairs_add(struct blueprint *blueprint, const struct department_def *const fork[2]);

/* doors.c */
void doors_hang(struct blueprint *blueprint);
/* Cuts closets of treasure into the rock, behind locked and hidden doors. */
void doors_add_closets(struct blueprint *blueprint);

/* furnish.c: adds the gold, keys, machines and traps outside vaults and closets, and without a
 * department, the items and monsters too. Needs a fresh flood. */
void furnish_floor(struct blueprint *blueprint);
void furnish_with_items(struct blueprint *blueprint, int count);
void furnish_with_monsters(struct blueprint *blueprint, int count);

/* staff.c: adds a department's squads, items, notices and prize. Needs a fresh flood. */
void staff_floor(struct blueprint *blueprint, bool has_prize);
