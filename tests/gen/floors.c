/* What every generated floor promises, held over many seeds. */
#include "server/sim/gen/gen.h"

#include <string.h>

#include "tests/support/campaigns.h"
#include "tests/support/suite.h"

enum { FLOORS = 1000, DEPTHS = 12 };

struct floor {
    uint64_t seed;
    struct plan plan;
    const struct placement **placed; /* By cell. */
};

static struct floor floor_make(const struct campaign *campaign, int seed)
{
    struct level_def level = {.generated = true, .depth = 1 + seed % DEPTHS};
    struct rng rng = rng_stream((uint64_t)seed, 0);
    struct floor floor = {.seed = (uint64_t)seed};
    /* Every other floor has no department. */
    struct gen_brief brief = {.level = &level};
    if (seed % 2 && campaign->departments.count > 0)
        brief.department =
            &campaign->departments.at[(size_t)seed / 2 % campaign->departments.count];
    gen_plan(&floor.plan, campaign, &brief, &rng);
    floor.placed = mem_alloc(size_area(floor.plan.size), sizeof(const struct placement *));
    return floor;
}

static void floor_free(struct floor *floor)
{
    gen_free_plan(&floor->plan);
    free(floor->placed);
}

/* Check's own assertions write to a pipe even when they pass, which is too slow for every cell. */
static void require(bool holds, const struct floor *floor, size_t cell, const char *fault)
{
    struct pos pos = size_pos(floor->plan.size, cell);
    if (!holds)
        ck_abort_msg("seed %d, at %d,%d: %s", (int)floor->seed, pos.x, pos.y, fault);
}

static enum terrain terrain_at(const struct floor *floor, size_t cell)
{
    return tile_terrain(floor->plan.tiles[cell]);
}

static bool is_solid(const struct placement *placement)
{
    return placement && (placement->kind == PLACE_CHEST || placement->kind == PLACE_VENDING ||
                         placement->kind == PLACE_SIGNPOST || placement->kind == PLACE_LEVER ||
                         placement->kind == PLACE_NPC || placement->kind == PLACE_CASE);
}

static bool is_passable_somehow(const struct floor *floor, size_t cell)
{
    enum terrain terrain = terrain_at(floor, cell);
    if (floor->placed[cell] && floor->placed[cell]->kind == PLACE_GATE)
        return true;
    return terrain != TERRAIN_WALL && terrain != TERRAIN_HOLE && terrain != TERRAIN_MACHINE &&
           !is_solid(floor->placed[cell]);
}

/* With no key, no search and no harm. */
static bool is_passable_freely(const struct floor *floor, size_t cell)
{
    enum terrain terrain = terrain_at(floor, cell);
    const struct placement *placed = floor->placed[cell];
    return (terrain_defs[terrain].walkable || terrain == TERRAIN_DOOR_CLOSED) &&
           !is_solid(placed) &&
           !(placed && (placed->kind == PLACE_TRAP || placed->kind == PLACE_SPIKES));
}

/* The cells that one can walk onto or bump, from the start. The caller frees them. */
static bool *reach(const struct floor *floor, bool (*is_passable)(const struct floor *, size_t))
{
    struct size size = floor->plan.size;
    bool *reached = mem_alloc(size_area(size), sizeof *reached);
    struct pos *queue = mem_alloc(size_area(size), sizeof *queue);
    size_t count = 0;
    queue[count++] = floor->plan.start;
    reached[size_index(size, floor->plan.start)] = true;
    for (size_t i = 0; i < count; i++)
        for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
            struct pos next = pos_step(queue[i], dir);
            size_t cell = size_index(size, next);
            if (!reached[cell] && is_passable(floor, cell))
                queue[count++] = next;
            reached[cell] = true;
        }
    free(queue);
    return reached;
}

static void check_border_and_placements(struct floor *floor)
{
    struct size size = floor->plan.size;
    for (size_t cell = 0; cell < size_area(size); cell++) {
        struct pos pos = size_pos(size, cell);
        if (pos.x == 0 || pos.y == 0 || pos.x == size.width - 1 || pos.y == size.height - 1)
            require(terrain_at(floor, cell) == TERRAIN_WALL, floor, cell, "a gap in the border");
    }
    VEC_EACH (const struct placement, placement, &floor->plan.placements) {
        require(size_holds(size, placement->pos), floor, 0, "a placement off the map");
        size_t cell = size_index(size, placement->pos);
        require(terrain_at(floor, cell) == TERRAIN_FLOOR || placement->kind == PLACE_GATE, floor,
                cell, "not on the floor");
        require(!floor->placed[cell], floor, cell, "two things on one cell");
        floor->placed[cell] = placement;
        if (placement->kind == PLACE_MONSTER && !placement->asleep)
            require(pos_distance(placement->pos, floor->plan.start) > 8, floor, cell,
                    "an awake monster by the start");
    }
}

static void check_ways(const struct campaign *campaign, const struct floor *floor)
{
    bool *somehow = reach(floor, is_passable_somehow);
    bool *freely = reach(floor, is_passable_freely);
    int stairs = 0;
    int spare_keys = 0;
    for (size_t cell = 0; cell < size_area(floor->plan.size); cell++) {
        const struct placement *placed = floor->placed[cell];
        if (is_passable_somehow(floor, cell) || placed)
            require(somehow[cell], floor, cell, "cut off");
        stairs += terrain_at(floor, cell) == TERRAIN_STAIRS_NEXT && freely[cell];
        spare_keys -= terrain_at(floor, cell) == TERRAIN_DOOR_LOCKED;
        spare_keys -= placed && placed->kind == PLACE_CHEST;
        spare_keys += placed && placed->kind == PLACE_ITEM && placed->def >= 0 &&
                      (size_t)placed->def < campaign->items.count &&
                      campaign->items.at[placed->def].type == ITEM_KEY && freely[cell];
    }
    size_t start = size_index(floor->plan.size, floor->plan.start);
    require(terrain_at(floor, start) == TERRAIN_STAIRS_BACK, floor, start, "no stairs back");
    require(stairs == 1, floor, start, "no free way onward");
    require(spare_keys == 0, floor, start, "not one free key for each lock");
    free(somehow);
    free(freely);
}

static void check_floors(const struct campaign *campaign, int count)
{
    for (int seed = 0; seed < count; seed++) {
        struct floor floor = floor_make(campaign, seed);
        check_border_and_placements(&floor);
        check_ways(campaign, &floor);
        floor_free(&floor);
    }
}

START_TEST(a_thousand_floors_are_sound)
{
    struct campaign *campaign = campaign_from_stock("tower");
    ck_assert_uint_ge(campaign->vaults.count, 8);
    check_floors(campaign, FLOORS);
    content_free(campaign);
}

START_TEST(the_largest_vaults_and_counts_leave_a_sound_floor)
{
    enum { SIDE = GEN_VAULT_SIDE_MAX };
    uint8_t rock[SIDE * SIDE] = {[SIDE / 2] = TERRAIN_FLOOR};
    struct vault_def vault = {
        .rarity = {1, DEPTHS, 1},
        .plan = {.size = {SIDE, SIDE}, .tiles = rock, .start = {SIDE / 2, 0}}};
    struct vault_def vaults[] = {vault, vault};
    struct campaign campaign = {.vaults = {.at = vaults, .count = COUNT_OF(vaults)}};
    check_floors(&campaign, 200);

    campaign.tuning.monsters_per_floor = campaign.tuning.traps_per_floor = DEF_NUMBER_MAX;
    campaign.tuning.items_per_floor = campaign.tuning.gold_piles_per_floor = DEF_NUMBER_MAX;
    check_floors(&campaign, 3);
}

START_TEST(floors_hold_all_that_the_tower_has)
{
    struct campaign *campaign = campaign_from_stock("tower");
    int terrains[TERRAIN_COUNT] = {0};
    int kinds[PLACE_KIND_COUNT] = {0};
    for (int seed = 0; seed < 200; seed += 2) {
        struct floor floor = floor_make(campaign, seed);
        for (size_t cell = 0; cell < size_area(floor.plan.size); cell++)
            terrains[terrain_at(&floor, cell)]++;
        VEC_EACH (const struct placement, placement, &floor.plan.placements)
            kinds[placement->kind]++;
        floor_free(&floor);
    }
    for (enum terrain terrain = TERRAIN_WALL; terrain <= TERRAIN_MACHINE; terrain++)
        ck_assert_msg(terrains[terrain] > 0, "no %s", terrain_defs[terrain].id);
    for (enum placement_kind kind = PLACE_MONSTER; kind <= PLACE_TRAP; kind++)
        ck_assert_msg(kinds[kind] > 0 || kind == PLACE_TRIGGER, "no placement of kind %d", kind);
    ck_assert_int_ge(kinds[PLACE_MONSTER], 100 * campaign->tuning.monsters_per_floor);
    ck_assert_int_ge(kinds[PLACE_ITEM], 100 * campaign->tuning.items_per_floor);
    content_free(campaign);
}

static bool floors_equal(const struct plan *a, const struct plan *b)
{
    if (memcmp(a->tiles, b->tiles, size_area(a->size)) != 0 ||
        a->placements.count != b->placements.count)
        return false;
    for (size_t i = 0; i < a->placements.count; i++)
        if (a->placements.at[i].kind != b->placements.at[i].kind ||
            !pos_equal(a->placements.at[i].pos, b->placements.at[i].pos))
            return false;
    return true;
}

START_TEST(a_seed_gives_one_floor)
{
    struct campaign *campaign = campaign_from_stock("tower");
    for (int seed = 0; seed < 20; seed++) {
        struct floor floors[] = {floor_make(campaign, seed), floor_make(campaign, seed + DEPTHS),
                                 floor_make(campaign, seed)};
        ck_assert(floors_equal(&floors[0].plan, &floors[2].plan));
        ck_assert(!floors_equal(&floors[0].plan, &floors[1].plan));
        for (size_t i = 0; i < COUNT_OF(floors); i++)
            floor_free(&floors[i]);
    }
    content_free(campaign);
}

TEST_MAIN(a_thousand_floors_are_sound, the_largest_vaults_and_counts_leave_a_sound_floor,
          floors_hold_all_that_the_tower_has, a_seed_gives_one_floor)
