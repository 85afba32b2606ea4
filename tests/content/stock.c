/* The tutorial and the adventure, played to their ends by walking from waypoint to waypoint. */
#include "common/base/str.h"
#include "server/sim/sim.h"
#include "tests/support/campaigns.h"
#include "tests/support/suite.h"

enum { ADA = 1, BOB = 2, ACTS_PER_LEG_MAX = 300, SEED_COUNT = 4 };

struct game {
    struct campaign *campaign;
    struct world *world;
    int64_t player; /* Whose turn it is to be steered. */
    struct view view;
    struct buf heard;
};

static void steer(struct game *game, int64_t player)
{
    game->player = player;
    sim_view(game->world, player, &game->view);
}

static void join(struct game *game, int64_t player, const char *name, const char *kit)
{
    struct input input = {.kind = INPUT_JOIN, .account = player};
    STR_COPY(input.name, name);
    STR_COPY(input.kit, kit);
    ck_assert_ptr_null(sim_apply(game->world, &input).refused);
    steer(game, player);
}

/* Each seed has another kit. The extra health keeps the story from hanging on the dice. */
static struct game begin(const char *id, uint64_t seed)
{
    struct game game = {.campaign = campaign_from_stock(id)};
    ck_assert_ptr_nonnull(game.campaign);
    VEC_EACH (struct kit_def, kit, &game.campaign->kits)
        kit->stats.hp *= 10;
    game.world = sim_create(game.campaign, &(struct world_setup){.seed = seed});
    join(&game, ADA, "Ada", game.campaign->kits.at[seed % game.campaign->kits.count].id);
    return game;
}

static void end_with_a_win(struct game *game)
{
    for (size_t i = 0; i < sim_character_count(game->world); i++)
        ck_assert(sim_character_at(game->world, i).won);
    ck_assert(sim_is_over(game->world));
    sim_destroy(game->world);
    content_free(game->campaign);
    view_free(&game->view);
    buf_free(&game->heard);
}

static void act(struct game *game, struct command command)
{
    sim_apply(game->world,
              &(struct input){.kind = INPUT_ACT, .account = game->player, .command = command});
    event_list events = {0};
    sim_events(game->world, game->player, &events);
    VEC_EACH (const struct event, event, &events)
        buf_format(&game->heard, "%s\n", event->text ? event->text : "");
    event_list_free(&events);
    steer(game, game->player);
}

static void move(struct game *game, enum dir dir)
{
    act(game, (struct command){.kind = COMMAND_MOVE, .has_dir = true, .dir = dir});
}

static int carried(const struct game *game, const char *name)
{
    VEC_EACH (const struct pack_item, item, &game->view.pack)
        if (str_equal(item->name, name))
            return item->id;
    return 0;
}

static void equip(struct game *game, const char *name)
{
    ck_assert_msg(carried(game, name), "no %s", name);
    act(game, (struct command){.kind = COMMAND_EQUIP, .item = carried(game, name)});
}

static struct pos here(const struct game *game)
{
    return (struct pos){game->view.you.x, game->view.you.y};
}

/* Hits what is in reach, if anything is. */
static bool defend(struct game *game)
{
    VEC_EACH (const struct thing, thing, &game->view.things) {
        struct pos pos = {thing->x, thing->y};
        if (str_equal(thing->kind, "monster") && pos_distance(here(game), pos) == 1) {
            move(game, dir_toward(here(game), pos));
            return true;
        }
    }
    return false;
}

#define WALK(game, ...) walk((game), (struct pos[]){__VA_ARGS__, {0, 0}})

static void walk(struct game *game, const struct pos *waypoint)
{
    for (; waypoint->x; waypoint++) {
        for (int acts = 0; !pos_equal(here(game), *waypoint); acts++) {
            ck_assert_msg(acts < ACTS_PER_LEG_MAX && str_equal(game->view.you.state, "up"),
                          "%s at %d,%d on level %d, on the way to %d,%d", game->view.you.state,
                          here(game).x, here(game).y, game->view.floor, waypoint->x, waypoint->y);
            if (!defend(game))
                move(game, dir_toward(here(game), *waypoint));
        }
    }
}

static void bump(struct game *game, enum dir dir, const char *answer)
{
    buf_resize(&game->heard, 0);
    move(game, dir);
    ASSERT_HOLDS(buf_text(&game->heard), answer);
}

static void climb(struct game *game)
{
    act(game, (struct command){.kind = COMMAND_STAIRS});
}

START_TEST(the_tutorial_can_be_won)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct game game = begin("tutorial", seed);
        WALK(&game, {15, 3});
        equip(&game, "Broom");
        WALK(&game, {36, 3});
        climb(&game);

        WALK(&game, {9, 6});
        bump(&game, DIR_E, "Storekeeper has keys");
        WALK(&game, {5, 5});
        bump(&game, DIR_N, "Brass Key");
        WALK(&game, {9, 6}, {11, 6}, {13, 8}, {22, 8}, {24, 6}, {26, 6}, {29, 4});
        for (int tries = 0; tries < 10; tries++)
            act(&game, (struct command){.kind = COMMAND_SEARCH});
        WALK(&game, {29, 2}, {28, 1}, {29, 2}, {32, 2});
        bump(&game, DIR_N, "Lab Coat");
        WALK(&game, {29, 2}, {29, 4}, {33, 6}, {36, 6});
        climb(&game);

        WALK(&game, {3, 2});
        bump(&game, DIR_N, "Match");
        act(&game, (struct command){.kind = COMMAND_THROW,
                                    .item = carried(&game, "Match"),
                                    .has_target = true,
                                    .target = {8, 3}});
        for (int turn = 0; turn < 50; turn++)
            if (!defend(&game))
                act(&game, (struct command){.kind = COMMAND_WAIT});
        ASSERT_HOLDS(buf_text(&game.heard), "The paper catches.");
        WALK(&game, {9, 3}, {22, 3}, {33, 3});
        climb(&game);

        WALK(&game, {30, 4});
        climb(&game);
        ASSERT_HOLDS(buf_text(&game.heard), "without paperwork");
        ck_assert_str_eq(game.view.you.state, "up");
        WALK(&game, {28, 3});
        bump(&game, DIR_N, "Certificate");
        WALK(&game, {30, 4});
        climb(&game);
        end_with_a_win(&game);
    }
}

static void solve_the_doors(struct game *game)
{
    WALK(game, {7, 3}, {9, 3}, {10, 4}, {14, 4}, {14, 9}, {18, 10});
    bump(game, DIR_S, "Brass Key");
    WALK(game, {10, 11}, {14, 9});
    equip(game, "Tool Vest");
    WALK(game, {14, 4}, {25, 4}, {26, 5}, {40, 5});
    ASSERT_HOLDS(buf_text(&game->heard), "Logic has its uses");
    ck_assert(!carried(game, "Brass Key"));
    climb(game);
}

/* From the dairy's hall. */
static void trade_the_stapler(struct game *game)
{
    WALK(game, {32, 7});
    bump(game, DIR_E, "until I have my stapler");
    WALK(game, {28, 8}, {28, 13}, {28, 8}, {32, 7});
    bump(game, DIR_E, "My stapler!");
    ck_assert(!carried(game, "Red Stapler"));
    equip(game, "Cheese Knife");
    WALK(game, {33, 5}, {42, 5});
    climb(game);
}

static void steal_the_cheese(struct game *game)
{
    WALK(game, {3, 3});
    bump(game, DIR_N, "No cheese, no forklift");
    WALK(game, {5, 5}, {33, 5}, {29, 5});
    ASSERT_HOLDS(buf_text(&game->heard), "A bell rings");
    WALK(game, {5, 5}, {3, 3});
    bump(game, DIR_N, "four miles an hour");
}

START_TEST(one_thief_takes_the_drain_and_finds_the_secret)
{
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        struct game game = begin("heist", seed);
        solve_the_doors(&game);
        WALK(&game, {4, 8}, {4, 13}, {8, 13}, {8, 11}, {16, 11}, {16, 13}, {20, 13}, {20, 8});
        WALK(&game, {30, 4}, {30, 2}, {29, 1}, {31, 1}, {30, 2}, {30, 4});
        ASSERT_HOLDS(buf_text(&game.heard), "secret break room");
        equip(&game, "Buddy Chip");
        trade_the_stapler(&game);
        steal_the_cheese(&game);
        end_with_a_win(&game);
    }
}

START_TEST(two_thieves_work_the_airlock)
{
    struct game game = begin("heist", 0);
    join(&game, BOB, "Bob", "");
    steer(&game, ADA);
    solve_the_doors(&game);
    WALK(&game, {8, 5}, {13, 5});
    move(&game, DIR_E);
    ck_assert_int_eq(here(&game).x, 13);

    steer(&game, BOB);
    ck_assert_int_eq(game.view.floor, 0);
    WALK(&game, {7, 3}, {9, 3}, {10, 4}, {25, 4}, {26, 5}, {40, 5});
    climb(&game);
    WALK(&game, {8, 4});
    bump(&game, DIR_N, "the inner one opens");

    steer(&game, ADA);
    WALK(&game, {15, 5}, {19, 4});
    bump(&game, DIR_N, "open for good");
    trade_the_stapler(&game);

    steer(&game, BOB);
    WALK(&game, {8, 7}, {20, 7}, {33, 5}, {42, 5});
    climb(&game);
    WALK(&game, {8, 8});
    steer(&game, ADA);
    steal_the_cheese(&game);
    end_with_a_win(&game);
}

TEST_MAIN(the_tutorial_can_be_won, one_thief_takes_the_drain_and_finds_the_secret,
          two_thieves_work_the_airlock)
