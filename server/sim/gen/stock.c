/* What stands and lies on a floor. All of it can be reached with no key and no search. */
#include "server/sim/gen/canvas.h"

enum { CHEST_PERCENT = 50, CHEST_DEPTH_BONUS = 2, VENDING_PERCENT = 45, SPIKES_PERCENT = 60 };
enum { TORCH_PERCENT = 65, ASLEEP_PERCENT = 67 };
/* Far enough that a monster's whole group is out of reach of those who arrive. */
enum { CALM_RADIUS = 10, TRAP_FREE_RADIUS = 4 };

typedef bool cell_test(const struct canvas *canvas, struct pos pos);

/* Any reached cell that passes the test. The stride is a prime above the area, so that it visits
 * each once. */
static bool pick(struct canvas *canvas, cell_test *test, struct pos *pos)
{
    enum { STRIDE = 7919 };
    int at = rng_below(canvas->rng, canvas->reached_count);
    for (int i = 0; i < canvas->reached_count; i++) {
        at = (at + STRIDE) % canvas->reached_count;
        *pos = canvas_pos(canvas->reached[at]);
        if (test(canvas, *pos))
            return true;
    }
    return false;
}

static bool is_bare(const struct canvas *canvas, struct pos pos)
{
    return canvas_terrain(canvas, pos) == TERRAIN_FLOOR &&
           !canvas_marked(canvas, pos, MARK_TAKEN | MARK_DOORWAY | MARK_SEALED);
}

static bool suits_loot(const struct canvas *canvas, struct pos pos)
{
    return canvas_marked(canvas, pos, MARK_ROOM) && is_bare(canvas, pos);
}

static bool suits_monster(const struct canvas *canvas, struct pos pos)
{
    return pos_distance(pos, canvas->plan->start) > CALM_RADIUS && is_bare(canvas, pos);
}

/* With its back to a wall, and a cell before it that can be kept free. */
static bool suits_furniture(const struct canvas *canvas, struct pos pos)
{
    return canvas_marked(canvas, pos, MARK_ROOM) && canvas_can_block(canvas, pos) &&
           canvas_terrain(canvas, pos_step(pos, DIR_N)) == TERRAIN_WALL &&
           canvas_is_open(canvas, pos_step(pos, DIR_S));
}

static bool suits_vending_row(const struct canvas *canvas, struct pos pos)
{
    return suits_furniture(canvas, pos) && suits_furniture(canvas, pos_step(pos, DIR_E)) &&
           suits_furniture(canvas, pos_step(pos, DIR_W));
}

static bool suits_trap(const struct canvas *canvas, struct pos pos)
{
    return pos_distance(pos, canvas->plan->start) > TRAP_FREE_RADIUS &&
           canvas_can_block(canvas, pos);
}

static struct placement *place_blocker(struct canvas *canvas, enum placement_kind kind,
                                       struct pos pos)
{
    canvas_mark(canvas, pos, MARK_BLOCKED);
    return canvas_place(canvas, kind, pos);
}

static struct placement *place_furniture(struct canvas *canvas, enum placement_kind kind,
                                         struct pos pos)
{
    canvas_mark(canvas, pos_step(pos, DIR_S), MARK_KEPT);
    return place_blocker(canvas, kind, pos);
}

static void add_vending_row(struct canvas *canvas)
{
    struct pos pos;
    if (!pick(canvas, suits_vending_row, &pos))
        return;
    int count = rng_range(canvas->rng, 2, 3);
    for (pos.x--; count > 0 && suits_furniture(canvas, pos); count--, pos.x++)
        place_furniture(canvas, PLACE_VENDING, pos);
}

static void add_torches(struct canvas *canvas)
{
    for (int i = 0; i < canvas->room_count; i++) {
        struct rect room = canvas->rooms[i];
        bool is_dark = canvas->plan->tiles[canvas_index(rect_centre(room))] & TILE_DARK;
        if (!is_dark || !rng_percent(canvas->rng, TORCH_PERCENT))
            continue;
        for (int cell = rng_below(canvas->rng, room.width); cell < rect_area(room); cell++)
            if (suits_furniture(canvas, rect_cell(room, cell))) {
                canvas_place(canvas, PLACE_TORCH, rect_cell(room, cell))->def = DEF_NONE;
                break;
            }
    }
}

/* Some way back toward the start from anywhere, which favours the cells that people tread. */
static bool pick_thoroughfare(struct canvas *canvas, struct pos *found)
{
    if (!pick(canvas, suits_trap, found))
        return false;
    struct pos pos = *found;
    for (int left = rng_range(canvas->rng, 4, 16); left > 0; left--) {
        int steps = canvas->steps[canvas_index(pos)];
        for (enum dir dir = DIR_N; dir < DIR_NONE && steps > 0; dir++)
            if (canvas->steps[canvas_index(pos_step(pos, dir))] == steps - 1) {
                pos = pos_step(pos, dir);
                break;
            }
        if (suits_trap(canvas, pos))
            *found = pos;
    }
    return true;
}

static void add_spike_bed(struct canvas *canvas)
{
    struct pos pos;
    if (!pick_thoroughfare(canvas, &pos))
        return;
    enum dir dir = rng_percent(canvas->rng, 50) ? DIR_E : DIR_S;
    for (int left = rng_range(canvas->rng, 2, 4); left > 0 && suits_trap(canvas, pos); left--) {
        place_blocker(canvas, PLACE_SPIKES, pos)->def = DEF_NONE;
        pos = pos_step(pos, dir);
    }
}

static void add_keys(struct canvas *canvas)
{
    int locks = 0;
    for (int i = 0; i < CANVAS_AREA; i++)
        locks += tile_terrain(canvas->plan->tiles[i]) == TERRAIN_DOOR_LOCKED;
    VEC_EACH (const struct placement, placement, &canvas->plan->placements)
        locks += placement->kind == PLACE_CHEST;
    for (struct pos pos; locks > 0 && pick(canvas, suits_loot, &pos); locks--) {
        struct placement *key = canvas_place(canvas, PLACE_ITEM, pos);
        key->def = canvas->key;
        key->amount = 1;
    }
}

void stock_floor(struct canvas *canvas)
{
    const struct tuning *tuning = &canvas->campaign->tuning;
    struct pos pos;

    if (rng_percent(canvas->rng, VENDING_PERCENT))
        add_vending_row(canvas);
    add_torches(canvas);
    if (canvas->key != DEF_NONE) {
        if (rng_percent(canvas->rng, CHEST_PERCENT) && pick(canvas, suits_furniture, &pos))
            place_furniture(canvas, PLACE_CHEST, pos)->depth_bonus = CHEST_DEPTH_BONUS;
        add_keys(canvas);
    }
    for (int i = 0; i < 2 && rng_percent(canvas->rng, SPIKES_PERCENT); i++)
        add_spike_bed(canvas);
    for (int i = 0; i < tuning->traps_per_floor && pick_thoroughfare(canvas, &pos); i++)
        place_blocker(canvas, PLACE_TRAP, pos);

    for (int i = 0; i < tuning->items_per_floor && pick(canvas, suits_loot, &pos); i++)
        canvas_place(canvas, PLACE_ITEM, pos);
    for (int i = 0; i < tuning->gold_piles_per_floor && pick(canvas, suits_loot, &pos); i++)
        canvas_place(canvas, PLACE_GOLD, pos);
    for (int i = 0; i < tuning->monsters_per_floor && pick(canvas, suits_monster, &pos); i++) {
        bool asleep = rng_percent(canvas->rng, ASLEEP_PERCENT);
        canvas_place(canvas, PLACE_MONSTER, pos)->asleep = asleep;
    }
}
