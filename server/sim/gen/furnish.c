/* What stands and lies on a floor. All of it can be reached with no key and no search. */
#include "server/sim/gen/blueprint.h"

enum { CHEST_PERCENT = 50, CHEST_DEPTH_BONUS = 2, SPIKES_PERCENT = 60 };
enum { TORCH_PERCENT = 65, ASLEEP_PERCENT = 67 };
enum { TRAP_FREE_RADIUS = 4 };

static bool suits_row(const struct blueprint *blueprint, struct pos pos)
{
    return blueprint_suits_furniture(blueprint, pos) &&
           blueprint_suits_furniture(blueprint, pos_step(pos, DIR_E)) &&
           blueprint_suits_furniture(blueprint, pos_step(pos, DIR_W));
}

static bool suits_trap(const struct blueprint *blueprint, struct pos pos)
{
    return pos_distance(pos, blueprint->plan->start) > TRAP_FREE_RADIUS &&
           blueprint_can_block(blueprint, pos);
}

static bool has_specials(const struct campaign *campaign)
{
    VEC_EACH (const struct item_def, def, &campaign->items)
        if (def->grade == GRADE_SPECIAL)
            return true;
    return false;
}

/* One machine is worth saving for. */
static void add_vending_row(struct blueprint *blueprint)
{
    struct pos pos;
    if (!blueprint_find(blueprint, suits_row, &pos))
        return;
    int count = rng_range(blueprint->rng, 2, 3);
    enum item_grade grade = has_specials(blueprint->campaign) ? GRADE_SPECIAL : GRADE_COMMON;
    for (pos.x--; count > 0 && blueprint_suits_furniture(blueprint, pos); count--, pos.x++) {
        blueprint_place_furniture(blueprint, PLACE_VENDING, pos)->grade = grade;
        grade = GRADE_COMMON;
    }
}

/* The floor has no keys for these, so they are paid for by leaving other locks alone. */
static void add_case_row(struct blueprint *blueprint)
{
    struct pos pos;
    if (!blueprint_find(blueprint, suits_row, &pos))
        return;
    pos.x--;
    for (int count = 3; count > 0 && blueprint_suits_furniture(blueprint, pos); count--, pos.x++) {
        struct placement *display_case = blueprint_place_furniture(blueprint, PLACE_CASE, pos);
        display_case->grade = GRADE_SPECIAL;
        display_case->amount = blueprint->campaign->tuning.keys_per_case;
    }
}

static void add_torches(struct blueprint *blueprint)
{
    for (int i = 0; i < blueprint->room_count; i++) {
        struct rect room = blueprint->rooms[i];
        bool is_dark = blueprint->plan->tiles[blueprint_index(rect_centre(room))] & TILE_DARK;
        if (!is_dark || !rng_percent(blueprint->rng, TORCH_PERCENT))
            continue;
        for (int cell = rng_below(blueprint->rng, room.width); cell < rect_area(room); cell++)
            if (blueprint_suits_furniture(blueprint, rect_cell(room, cell))) {
                blueprint_place(blueprint, PLACE_TORCH, rect_cell(room, cell))->def = DEF_NONE;
                break;
            }
    }
}

/* Some way back toward the start from anywhere, which favours the cells that people tread. */
static bool pick_thoroughfare(struct blueprint *blueprint, struct pos *found)
{
    if (!blueprint_find(blueprint, suits_trap, found))
        return false;
    struct pos pos = *found;
    for (int left = rng_range(blueprint->rng, 4, 16); left > 0; left--) {
        int steps = blueprint->steps[blueprint_index(pos)];
        for (enum dir dir = DIR_N; dir < DIR_NONE && steps > 0; dir++)
            if (blueprint->steps[blueprint_index(pos_step(pos, dir))] == steps - 1) {
                pos = pos_step(pos, dir);
                break;
            }
        if (suits_trap(blueprint, pos))
            *found = pos;
    }
    return true;
}

static void add_spike_bed(struct blueprint *blueprint)
{
    struct pos pos;
    if (!pick_thoroughfare(blueprint, &pos))
        return;
    enum dir dir = rng_percent(blueprint->rng, 50) ? DIR_E : DIR_S;
    for (int left = rng_range(blueprint->rng, 2, 4); left > 0 && suits_trap(blueprint, pos);
         left--) {
        blueprint_place_blocker(blueprint, PLACE_SPIKES, pos)->def = DEF_NONE;
        pos = pos_step(pos, dir);
    }
}

static void add_keys(struct blueprint *blueprint)
{
    int locks = 0;
    for (int i = 0; i < BLUEPRINT_AREA; i++)
        locks += tile_terrain(blueprint->plan->tiles[i]) == TERRAIN_DOOR_LOCKED;
    VEC_EACH (const struct placement, placement, &blueprint->plan->placements)
        locks += placement->kind == PLACE_CHEST;
    for (struct pos pos; locks > 0 && blueprint_find(blueprint, blueprint_suits_loot, &pos);
         locks--) {
        struct placement *key = blueprint_place(blueprint, PLACE_ITEM, pos);
        key->def = blueprint->key;
        key->amount = 1;
    }
}

void furnish_with_items(struct blueprint *blueprint, int count)
{
    struct pos pos;
    for (int i = 0; i < count && blueprint_find(blueprint, blueprint_suits_loot, &pos); i++)
        blueprint_place(blueprint, PLACE_ITEM, pos);
}

void furnish_with_monsters(struct blueprint *blueprint, int count)
{
    struct pos pos;
    for (int i = 0; i < count && blueprint_find(blueprint, blueprint_suits_monster, &pos); i++) {
        bool asleep = rng_percent(blueprint->rng, ASLEEP_PERCENT);
        blueprint_place(blueprint, PLACE_MONSTER, pos)->asleep = asleep;
    }
}

void furnish_floor(struct blueprint *blueprint)
{
    const struct tuning *tuning = &blueprint->campaign->tuning;
    struct pos pos;

    if (rng_percent(blueprint->rng, tuning->vending_percent))
        add_vending_row(blueprint);
    add_torches(blueprint);
    if (blueprint->key != DEF_NONE) {
        if (rng_percent(blueprint->rng, CHEST_PERCENT) &&
            blueprint_find(blueprint, blueprint_suits_furniture, &pos))
            blueprint_place_furniture(blueprint, PLACE_CHEST, pos)->depth_bonus = CHEST_DEPTH_BONUS;
        if (has_specials(blueprint->campaign) && rng_percent(blueprint->rng, tuning->cases_percent))
            add_case_row(blueprint);
        add_keys(blueprint);
    }
    for (int i = 0; i < 2 && rng_percent(blueprint->rng, SPIKES_PERCENT); i++)
        add_spike_bed(blueprint);
    for (int i = 0; i < tuning->traps_per_floor && pick_thoroughfare(blueprint, &pos); i++)
        blueprint_place_blocker(blueprint, PLACE_TRAP, pos)->in_plain_sight =
            blueprint->department != NULL;

    if (!blueprint->department)
        furnish_with_items(blueprint, tuning->items_per_floor);
    for (int i = 0;
         i < tuning->gold_piles_per_floor && blueprint_find(blueprint, blueprint_suits_loot, &pos);
         i++)
        blueprint_place(blueprint, PLACE_GOLD, pos);
    if (!blueprint->department)
        furnish_with_monsters(blueprint, tuning->monsters_per_floor);
}
