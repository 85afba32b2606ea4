/* What every floor of every department promises. MISCHIEF_SEEDS says over how many seeds. */
#include <stdlib.h>

#include "common/base/str.h"
#include "server/sim/building/circuits.h"
#include "server/sim/building/layers.h"
#include "server/sim/building/patches.h"
#include "server/sim/building/reactions.h"
#include "server/sim/building/shoving.h"
#include "server/sim/map/flood.h"
#include "server/sim/time/clock.h"
#include "server/sim/world/forks.h"
#include "tests/gen/tower.h"
#include "tests/support/campaigns.h"

enum { SAMPLE_SEEDS = 4, SETTLING_ROUNDS_MAX = 1000, USABLE_CELLS = 3 };

static int seed_count(void)
{
    uint64_t count = 0;
    const char *text = getenv("MISCHIEF_SEEDS");
    return text && str_to_u64(text, &count) ? (int)count : SAMPLE_SEEDS;
}

/* Check's own assertions write to a pipe even when they pass, which is too slow here. */
static void require(bool holds, const struct world *world, const char *fault, const char *when)
{
    const struct floor *floor = tower_floor(world);
    if (!holds)
        ck_abort_msg("%s on floor %d, seed %d: %s %s", floor_name(floor), floor->number,
                     (int)world->setup.seed, fault, when);
}

/* With no key, no search and no harm. Whatever rolls can be squeezed past. */
static bool is_safe(const void *context, struct pos pos)
{
    const struct floor *floor = context;
    return (floor_is_open(floor, pos) || shoving_roller_at(floor, pos) ||
            floor_terrain(floor, pos) == TERRAIN_DOOR_CLOSED) &&
           !floor_is_trapped(floor, pos);
}

static void require_ways_onward(const struct world *world, const char *when)
{
    const struct floor *floor = tower_floor(world);
    const struct department_def *ways[2];
    forks_offer(world, floor->number + 1, ways);
    int stairs = 0;
    struct flood flood;
    flood_begin(&flood, floor->size, floor->start, is_safe, floor);
    for (struct pos pos; flood_next(&flood, &pos);)
        if (floor_terrain(floor, pos) == TERRAIN_STAIRS_NEXT) {
            stairs++;
            require(!ways[1] || forks_open_sign(world, floor, pos), world, "no sign", when);
        }
    flood_end(&flood);
    require(is_safe(floor, floor->start), world, "harm at the start", when);
    require(stairs == (ways[1] ? 2 : 1), world, "no safe way onward", when);
}

static struct cause visitors_doing(struct world *world)
{
    world->work = (struct work){0};
    world->news.count = 0;
    return (struct cause){.world = world,
                          .floor = tower_floor(world),
                          .source = &world_account(world, VISITOR)->actor};
}

/* Returns how many rounds it took. */
static int settle(struct world *world)
{
    for (int rounds = 0;; rounds++) {
        struct cause cause = visitors_doing(world);
        reactions_settle(&cause);
        if (cause.floor->active.count == 0)
            return rounds;
        require(rounds < SETTLING_ROUNDS_MAX, world, "it never settles", "");
        patches_spend(world, world_account(world, VISITOR), ROUND_TIME);
    }
}

/* Each seed does it in another order, and to another part of the floor first. */
static void set_everything_off(struct world *world)
{
    static const enum stimulus stimuli[] = {STIMULUS_STRUCK, STIMULUS_BURNED, STIMULUS_SHOCKED};
    struct floor *floor = tower_floor(world);
    for (size_t pass = 0; pass < COUNT_OF(stimuli); pass++) {
        enum stimulus stimulus = stimuli[(pass + world->setup.seed) % COUNT_OF(stimuli)];
        for (size_t i = 0; i < size_area(floor->size); i++) {
            struct pos pos = size_pos(floor->size, i);
            if (!layers_top(floor, pos, false))
                continue;
            struct cause cause = visitors_doing(world);
            world_account(world, VISITOR)->actor.hp = HP_MAX;
            reactions_stimulate(&cause, pos, stimulus);
        }
    }
}

/* Or else a terminal with neither Unicode nor colours could not tell them apart. */
static void require_distinct_objects(const struct world *world)
{
    const struct floor *floor = tower_floor(world);
    const char *names[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < size_area(floor->size); i++) {
        const struct material_def *def = layers_at(floor, size_pos(floor->size, i), LAYER_OBJECT);
        if (!def)
            continue;
        const char **name = &names[(uint8_t)def->look.ascii[0]];
        require(!*name || str_equal(*name, def->name), world, "another object has the ASCII of the",
                def->name);
        *name = def->name;
    }
}

static void check_floor(struct world *world)
{
    require_distinct_objects(world);
    require_ways_onward(world, "as it is made");
    require(settle(world) <= 2, world, "something is happening", "as it is made");
    world_account(world, VISITOR)->actor.max_hp = HP_MAX;
    set_everything_off(world);
    for (int i = 0; i < 2; i++) {
        settle(world);
        require_ways_onward(world, tower_floor(world)->power_is_off ? "afterwards, without power"
                                                                    : "afterwards, with power");
        struct cause cause = visitors_doing(world);
        circuits_switch_power(&cause);
    }
}

START_TEST(every_floor_can_be_finished_whatever_has_happened_to_it)
{
    struct campaign *campaign = campaign_from_stock(CONTENT_TOWER);
    ck_assert_uint_ge(campaign->departments.count, 16);
    for (int department = 0; department < (int)campaign->departments.count; department++)
        for (int seed = 0; seed < seed_count(); seed++) {
            struct world *world = tower_visit(campaign, department, seed);
            check_floor(world);
            sim_destroy(world);
        }
    content_free(campaign);
}

static bool lets_by(const void *floor, struct pos pos)
{
    return terrain_defs[floor_terrain(floor, pos)].walkable;
}

/* An object or a danger. Paper and water, which need something to set them off, do not count. */
static bool has_something_usable(const struct floor *floor, struct pos centre)
{
    bool found = false;
    struct flood flood;
    flood_begin(&flood, floor->size, centre, lets_by, floor);
    for (struct pos pos; !found && flood_next(&flood, &pos) && flood.steps <= USABLE_CELLS;)
        found = floor_marked(floor, pos, MARK_OBJECT | MARK_DANGER);
    flood_end(&flood);
    return found;
}

static bool has_company(const struct floor *floor, const struct monster *monster)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (floor->monsters.at[i] != monster &&
            pos_distance(floor->monsters.at[i]->actor.pos, monster->actor.pos) <= 2)
            return true;
    return false;
}

START_TEST(monsters_start_in_company_and_beside_something_usable)
{
    struct campaign *campaign = campaign_from_stock(CONTENT_TOWER);
    for (int department = 0; department < (int)campaign->departments.count; department++) {
        int monsters = 0;
        int furnished = 0;
        int in_company = 0;
        for (int seed = 0; seed < seed_count(); seed++) {
            struct world *world = tower_visit(campaign, department, seed);
            const struct floor *floor = tower_floor(world);
            for (size_t i = 0; i < floor->monsters.count; i++, monsters++) {
                furnished += has_something_usable(floor, floor->monsters.at[i]->actor.pos);
                in_company += has_company(floor, floor->monsters.at[i]);
            }
            sim_destroy(world);
        }
        ck_assert_msg(monsters > 0 && 10 * furnished >= 7 * monsters && 2 * in_company >= monsters,
                      "%s: of %d monsters, %d are beside something and %d in company",
                      campaign->departments.at[department].name, monsters, furnished, in_company);
    }
    content_free(campaign);
}

START_TEST(each_department_has_a_style_a_look_and_a_vault_of_its_own)
{
    struct campaign *campaign = campaign_from_stock(CONTENT_TOWER);
    int tied = 0;
    bool *has_vault = mem_alloc(campaign->departments.count, sizeof *has_vault);
    VEC_EACH (const struct vault_def, vault, &campaign->vaults) {
        tied += vault->departments.count > 0 && vault->plan.materials.count > 0;
        VEC_EACH (const int, index, &vault->departments)
            has_vault[*index] = true;
    }
    ck_assert_int_ge(tied, 30);
    VEC_EACH (const struct department_def, one, &campaign->departments) {
        ck_assert_msg(has_vault[one - campaign->departments.at], "%s has no vault", one->name);
        const struct appearance *wall = &one->decor[DECOR_WALL].entry.look;
        for (const struct department_def *other = campaign->departments.at; other < one; other++) {
            const struct appearance *others = &other->decor[DECOR_WALL].entry.look;
            ck_assert_int_ne(one->style, other->style);
            ck_assert_msg(!str_equal(wall->glyph, others->glyph) ||
                              !str_equal(wall->colour, others->colour),
                          "%s has the walls of %s", one->name, other->name);
        }
    }
    free(has_vault);
    content_free(campaign);
}

TEST_MAIN(every_floor_can_be_finished_whatever_has_happened_to_it,
          monsters_start_in_company_and_beside_something_usable,
          each_department_has_a_style_a_look_and_a_vault_of_its_own)
