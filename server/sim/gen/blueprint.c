#include "server/sim/gen/blueprint.h"

enum { ROOM_TRIES = 300, DARK_ROOM_PERCENT = 8, DARK_ROOM_PERCENT_MAX = 40 };

void blueprint_set(struct blueprint *blueprint, struct pos pos, enum terrain terrain)
{
    uint8_t *tile = &blueprint->plan->tiles[blueprint_index(pos)];
    *tile = (uint8_t)((*tile & TILE_DARK) | (int)terrain);
}

void blueprint_light(struct blueprint *blueprint, struct rect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (struct pos pos = {rect.x, y}; pos.x < rect.x + rect.width; pos.x++)
            if (!blueprint_marked(blueprint, pos, MARK_SEALED))
                blueprint->plan->tiles[blueprint_index(pos)] &= (uint8_t)~TILE_DARK;
}

int blueprint_roll_odd(struct blueprint *blueprint, int low, int high)
{
    return 2 * rng_range(blueprint->rng, low / 2, high / 2) + 1;
}

bool blueprint_is_clear(const struct blueprint *blueprint, struct rect rect, int marks)
{
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > BLUEPRINT_WIDTH ||
        rect.y + rect.height > BLUEPRINT_HEIGHT)
        return false;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (blueprint_marked(blueprint, (struct pos){x, y}, marks))
                return false;
    return true;
}

bool blueprint_add_room(struct blueprint *blueprint, struct rect room, int gap)
{
    if (blueprint->room_count == BLUEPRINT_ROOMS_MAX)
        return false;
    for (int i = 0; i < blueprint->room_count; i++)
        if (rects_overlap(rect_grow(room, gap), blueprint->rooms[i]))
            return false;
    if (!blueprint_is_clear(blueprint, rect_grow(room, 1), MARK_SEALED | MARK_KEPT))
        return false;
    if (blueprint->room_count == 0) {
        blueprint->plan->start = rect_centre(room);
        blueprint_mark(blueprint, blueprint->plan->start, MARK_TAKEN);
    }
    blueprint->rooms[blueprint->room_count++] = room;
    return true;
}

void blueprint_scatter_rooms(struct blueprint *blueprint, int count, struct size least,
                             struct size most)
{
    for (int i = 0; (i < ROOM_TRIES || !blueprint->room_count) && blueprint->room_count < count;
         i++) {
        /* There must be one room, and vaults always leave a place for one this small. */
        if (i == ROOM_TRIES)
            least = most = (struct size){5, 3};
        struct rect room;
        room.width = blueprint_roll_odd(blueprint, least.width, most.width);
        room.height = blueprint_roll_odd(blueprint, least.height, most.height);
        room.x = blueprint_roll_odd(blueprint, 1, BLUEPRINT_WIDTH - 1 - room.width);
        room.y = blueprint_roll_odd(blueprint, 1, BLUEPRINT_HEIGHT - 1 - room.height);
        blueprint_add_room(blueprint, room, 3);
    }
}

void blueprint_dig_room(struct blueprint *blueprint, struct rect room)
{
    for (int i = 0; i < rect_area(room); i++) {
        blueprint_set(blueprint, rect_cell(room, i), TERRAIN_FLOOR);
        blueprint_mark(blueprint, rect_cell(room, i), MARK_ROOM);
    }
    int dark_percent = int_min(DARK_ROOM_PERCENT + 2 * blueprint->depth, DARK_ROOM_PERCENT_MAX);
    if (blueprint->department)
        dark_percent = blueprint->department->dark_percent;
    bool is_first = pos_equal(rect_centre(room), blueprint->plan->start);
    if (is_first || !rng_percent(blueprint->rng, dark_percent))
        blueprint_light(blueprint, rect_grow(room, 1));
}

static bool is_open_at(const struct blueprint *blueprint, int index)
{
    enum terrain terrain = tile_terrain(blueprint->plan->tiles[index]);
    return (terrain_defs[terrain].walkable || terrain == TERRAIN_DOOR_CLOSED) &&
           !(blueprint->marks[index] & (MARK_SEALED | MARK_BLOCKED));
}

bool blueprint_is_open(const struct blueprint *blueprint, struct pos pos)
{
    return is_open_at(blueprint, blueprint_index(pos));
}

/* Where the open cells around it form one arc, any way through it can follow that arc instead. */
bool blueprint_can_block(const struct blueprint *blueprint, struct pos pos)
{
    if (blueprint_terrain(blueprint, pos) != TERRAIN_FLOOR ||
        blueprint_marked(blueprint, pos, MARK_SEALED | MARK_DOORWAY | MARK_KEPT | MARK_TAKEN))
        return false;
    int arcs = 0;
    bool was_open = blueprint_is_open(blueprint, pos_step(pos, DIR_NW));
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        bool is_open = blueprint_is_open(blueprint, pos_step(pos, dir));
        arcs += is_open && !was_open;
        was_open = is_open;
    }
    return arcs <= 1;
}

void blueprint_obstruct(struct blueprint *blueprint, struct pos pos, enum terrain terrain)
{
    if (blueprint_can_block(blueprint, pos))
        blueprint_set(blueprint, pos, terrain);
}

void blueprint_flood(struct blueprint *blueprint)
{
    for (int i = 0; i < BLUEPRINT_AREA; i++)
        blueprint->steps[i] = BLUEPRINT_UNREACHED;
    int start = blueprint_index(blueprint->plan->start);
    blueprint->steps[start] = 0;
    blueprint->reached[0] = (int16_t)start;
    int count = 1;
    for (int i = 0; i < count; i++) {
        int from = blueprint->reached[i];
        for (int dir = 0; dir < DIR_COUNT; dir++) {
            int to = from + blueprint_index(dir_offsets[dir]);
            if (blueprint->steps[to] == BLUEPRINT_UNREACHED && is_open_at(blueprint, to)) {
                blueprint->steps[to] = (int16_t)(blueprint->steps[from] + 1);
                blueprint->reached[count++] = (int16_t)to;
            }
        }
    }
    blueprint->reached_count = count;
}

struct placement *blueprint_place(struct blueprint *blueprint, enum placement_kind kind,
                                  struct pos pos)
{
    blueprint_mark(blueprint, pos, MARK_TAKEN);
    struct placement *placement = VEC_PUSH(&blueprint->plan->placements);
    *placement = (struct placement){.kind = kind, .pos = pos, .def = DEF_ROLL};
    return placement;
}

struct placement *blueprint_place_blocker(struct blueprint *blueprint, enum placement_kind kind,
                                          struct pos pos)
{
    blueprint_mark(blueprint, pos, MARK_BLOCKED);
    return blueprint_place(blueprint, kind, pos);
}

struct placement *blueprint_place_furniture(struct blueprint *blueprint, enum placement_kind kind,
                                            struct pos pos)
{
    blueprint_mark(blueprint, pos_step(pos, DIR_S), MARK_KEPT);
    return blueprint_place_blocker(blueprint, kind, pos);
}

int blueprint_pick(struct blueprint *blueprint, const index_list *list)
{
    return list->at[rng_below(blueprint->rng, (int)list->count)];
}
