#include "server/sim/gen/canvas.h"

enum { ROOM_TRIES = 300, DARK_ROOM_PERCENT = 8, DARK_ROOM_PERCENT_MAX = 40 };

void canvas_set(struct canvas *canvas, struct pos pos, enum terrain terrain)
{
    uint8_t *tile = &canvas->plan->tiles[canvas_index(pos)];
    *tile = (uint8_t)((*tile & TILE_DARK) | (int)terrain);
}

void canvas_light(struct canvas *canvas, struct rect rect)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (struct pos pos = {rect.x, y}; pos.x < rect.x + rect.width; pos.x++)
            if (!canvas_marked(canvas, pos, MARK_SEALED))
                canvas->plan->tiles[canvas_index(pos)] &= (uint8_t)~TILE_DARK;
}

int canvas_roll_odd(struct canvas *canvas, int low, int high)
{
    return 2 * rng_range(canvas->rng, low / 2, high / 2) + 1;
}

bool canvas_is_clear(const struct canvas *canvas, struct rect rect, int marks)
{
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > CANVAS_WIDTH ||
        rect.y + rect.height > CANVAS_HEIGHT)
        return false;
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            if (canvas_marked(canvas, (struct pos){x, y}, marks))
                return false;
    return true;
}

static bool rects_overlap(struct rect a, struct rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool canvas_add_room(struct canvas *canvas, struct rect room, int gap)
{
    if (canvas->room_count == CANVAS_ROOMS_MAX)
        return false;
    for (int i = 0; i < canvas->room_count; i++)
        if (rects_overlap(rect_grow(room, gap), canvas->rooms[i]))
            return false;
    if (!canvas_is_clear(canvas, rect_grow(room, 1), MARK_SEALED | MARK_KEPT))
        return false;
    if (canvas->room_count == 0) {
        canvas->plan->start = rect_centre(room);
        canvas_mark(canvas, canvas->plan->start, MARK_TAKEN);
    }
    canvas->rooms[canvas->room_count++] = room;
    return true;
}

void canvas_scatter_rooms(struct canvas *canvas, int count, struct size least, struct size most)
{
    for (int i = 0; (i < ROOM_TRIES || !canvas->room_count) && canvas->room_count < count; i++) {
        /* There must be one room, and vaults always leave a place for one this small. */
        if (i == ROOM_TRIES)
            least = most = (struct size){5, 3};
        struct rect room;
        room.width = canvas_roll_odd(canvas, least.width, most.width);
        room.height = canvas_roll_odd(canvas, least.height, most.height);
        room.x = canvas_roll_odd(canvas, 1, CANVAS_WIDTH - 1 - room.width);
        room.y = canvas_roll_odd(canvas, 1, CANVAS_HEIGHT - 1 - room.height);
        canvas_add_room(canvas, room, 3);
    }
}

void canvas_dig_room(struct canvas *canvas, struct rect room)
{
    for (int i = 0; i < rect_area(room); i++) {
        canvas_set(canvas, rect_cell(room, i), TERRAIN_FLOOR);
        canvas_mark(canvas, rect_cell(room, i), MARK_ROOM);
    }
    int dark_percent = int_min(DARK_ROOM_PERCENT + 2 * canvas->depth, DARK_ROOM_PERCENT_MAX);
    bool is_first = pos_equal(rect_centre(room), canvas->plan->start);
    if (is_first || !rng_percent(canvas->rng, dark_percent))
        canvas_light(canvas, rect_grow(room, 1));
}

static bool is_open_at(const struct canvas *canvas, int index)
{
    enum terrain terrain = tile_terrain(canvas->plan->tiles[index]);
    return (terrain_defs[terrain].walkable || terrain == TERRAIN_DOOR_CLOSED) &&
           !(canvas->marks[index] & (MARK_SEALED | MARK_BLOCKED));
}

bool canvas_is_open(const struct canvas *canvas, struct pos pos)
{
    return is_open_at(canvas, canvas_index(pos));
}

/* Where the open cells around it form one arc, any way through it can follow that arc instead. */
bool canvas_can_block(const struct canvas *canvas, struct pos pos)
{
    if (canvas_terrain(canvas, pos) != TERRAIN_FLOOR ||
        canvas_marked(canvas, pos, MARK_SEALED | MARK_DOORWAY | MARK_KEPT | MARK_TAKEN))
        return false;
    int arcs = 0;
    bool was_open = canvas_is_open(canvas, pos_step(pos, DIR_NW));
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        bool is_open = canvas_is_open(canvas, pos_step(pos, dir));
        arcs += is_open && !was_open;
        was_open = is_open;
    }
    return arcs <= 1;
}

void canvas_obstruct(struct canvas *canvas, struct pos pos, enum terrain terrain)
{
    if (canvas_can_block(canvas, pos))
        canvas_set(canvas, pos, terrain);
}

void canvas_flood(struct canvas *canvas)
{
    for (int i = 0; i < CANVAS_AREA; i++)
        canvas->steps[i] = CANVAS_UNREACHED;
    int start = canvas_index(canvas->plan->start);
    canvas->steps[start] = 0;
    canvas->reached[0] = (int16_t)start;
    int count = 1;
    for (int i = 0; i < count; i++) {
        int from = canvas->reached[i];
        for (int dir = 0; dir < DIR_COUNT; dir++) {
            int to = from + canvas_index(dir_offsets[dir]);
            if (canvas->steps[to] == CANVAS_UNREACHED && is_open_at(canvas, to)) {
                canvas->steps[to] = (int16_t)(canvas->steps[from] + 1);
                canvas->reached[count++] = (int16_t)to;
            }
        }
    }
    canvas->reached_count = count;
}

struct placement *canvas_place(struct canvas *canvas, enum placement_kind kind, struct pos pos)
{
    canvas_mark(canvas, pos, MARK_TAKEN);
    struct placement *placement = VEC_PUSH(&canvas->plan->placements);
    *placement = (struct placement){.kind = kind, .pos = pos, .def = DEF_ROLL};
    return placement;
}
