/* Whatever a campaign says, one input does a bounded amount of work and has a bounded amount to
 * tell. A journal entry of the first release still does all that it did. */
#include "common/base/str.h"
#include "server/save/save.h"
#include "server/sim/world/world.h"
#include "tests/content/attempt.h"
#include "tests/support/suite.h"

enum { ADA = 1, SIDE = 100, CROWD = 9000, ACTIONS_MAX = 64 };

#define ON_EACH_STEP "{'on': 'step', 'terrain': 'floor', 'do': ["

struct game {
    struct attempt attempt;
    struct world *world;
    event_list events;
    struct view view;
};

/* A field with Ada at x 1, y 1. Each list has a comma after every element. */
static struct game begin(const char *rules, const char *entities, const char *monsters)
{
    char *row = text_repeated("", ",", SIDE - 1, "\n");
    char *texts[] = {
        text_repeated("", row, SIDE, ""),
        text_repeated("{'levels': [{'name': 'Field', 'map': 'a.csv', 'rules': [", rules, 1,
                      "{'on': 'bump', 'terrain': 'wall', 'do': 'win'}]}]}"),
        text_repeated("[", entities, 1, "{'type': 'player', 'x': 1, 'y': 1, 'hp': 1000000}]"), row};
    struct game game = {.attempt = ATTEMPT({"a.csv", texts[0]}, {"campaign.json", texts[1]},
                                           {"entities.json", texts[2]},
                                           {"monsters.json", monsters ? monsters : "[]"})};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i]);
    attempt_plan(&game.attempt);
    game.world = sim_create(game.attempt.campaign, &(struct world_setup){.seed = 1});
    sim_apply(game.world, &(struct input){.kind = INPUT_JOIN, .account = ADA, .name = "Ada"});
    return game;
}

/* So many rules, each with a full list of one action. */
static struct game begin_with_rules(int count, const char *action, const char *entities)
{
    char *part = text_repeated(action, ",", 1, "");
    char *list = text_repeated(ON_EACH_STEP, part, ACTIONS_MAX - 1, action);
    char *rule = text_repeated(list, "]},", 1, "");
    char *rules = text_repeated("", rule, count, "");
    struct game game = begin(rules, entities, NULL);
    free(part);
    free(list);
    free(rule);
    free(rules);
    return game;
}

static void end(struct game *game)
{
    sim_destroy(game->world);
    attempt_free(&game->attempt);
    event_list_free(&game->events);
    view_free(&game->view);
}

static void play(struct game *game, int rules, struct command command)
{
    sim_apply(
        game->world,
        &(struct input){.kind = INPUT_ACT, .rules = rules, .account = ADA, .command = command});
    event_list_clear(&game->events);
    sim_events(game->world, ADA, &game->events);
    sim_view(game->world, ADA, &game->view);
}

static void step(struct game *game, int rules, enum dir dir)
{
    play(game, rules, (struct command){.kind = COMMAND_MOVE, .has_dir = true, .dir = dir});
}

static bool was_told(const struct game *game, const char *words)
{
    VEC_EACH (const struct event, event, &game->events)
        if (event->text && strstr(event->text, words))
            return true;
    return false;
}

/* The caller frees it. They fill the field from its third row on. */
static char *crowd_of(const char *fields)
{
    struct buf list = {0};
    for (int i = 0; i < CROWD; i++)
        buf_format(&list, "{%s, 'x': %d, 'y': %d},", fields, i % SIDE, 3 + i / SIDE);
    return buf_take(&list);
}

static size_t count_flags(const struct world *world)
{
    size_t count = 0;
    for (size_t i = 0; i < world->campaign->texts.count; i++)
        count += world->flags[i];
    return count;
}

START_TEST(every_flag_that_the_limits_allow_is_set_and_saved)
{
    struct buf rules = {0};
    for (int i = 0; i < 999 * ACTIONS_MAX; i++)
        buf_format(&rules, "%s{'toggle': 'f%d'}%s", i % ACTIONS_MAX ? "" : ON_EACH_STEP, i,
                   (i + 1) % ACTIONS_MAX ? "," : "]},");
    struct game game = begin(rules.bytes, "", NULL);
    step(&game, 0, DIR_E);
    struct buf snapshot = {0};
    ck_assert(save_world(game.world, &snapshot));
    const char *why = NULL;
    struct world *loaded =
        save_load_world(game.attempt.campaign, snapshot.bytes, snapshot.size, &why);
    ck_assert_uint_eq(count_flags(loaded), (size_t)999 * ACTIONS_MAX);
    step(&game, 0, DIR_E);
    ck_assert_uint_eq(count_flags(game.world), 0);
    sim_destroy(loaded);
    buf_free(&snapshot);
    buf_free(&rules);
    end(&game);
}

START_TEST(a_flood_of_messages_is_cut_short_but_a_win_is_told)
{
    char *message = text_repeated("{'message': '", "a", 1000, "'}");
    char *part = text_repeated(message, ",", 1, "");
    char *rule = text_repeated("{'on': 'bump', 'terrain': 'wall', 'do': [", part, ACTIONS_MAX - 1,
                               "'refuse']},");
    char *rules = text_repeated("", rule, 80, "");
    struct game game = begin(rules, "", NULL);
    step(&game, 0, DIR_N);
    step(&game, 0, DIR_N);
    ck_assert_uint_lt(game.events.count, 100);
    ck_assert(was_told(&game, "More happens"));
    ck_assert_str_eq(game.events.at[game.events.count - 1].kind, "win");
    free(message);
    free(part);
    free(rule);
    free(rules);
    end(&game);
}

START_TEST(gifts_are_bounded_in_a_step_and_on_a_floor)
{
    struct game game = begin_with_rules(20, "{'give': 'Broom'}", "");
    int64_t before = game.world->items_made;
    step(&game, 0, DIR_E);
    ck_assert_int_eq(game.world->items_made - before, 1000);
    step(&game, 1, DIR_E);
    ck_assert_int_eq(game.world->items_made - before, 1000 + 20 * ACTIONS_MAX);
    for (int i = 0; i < 10; i++)
        step(&game, 0, DIR_E);
    ck_assert_uint_eq(game.world->floors[0]->items.count, LEVEL_ENTITIES_MAX);
    ck_assert_uint_lt(game.view.things.count, 1100);
    end(&game);
}

START_TEST(gates_and_trips_are_bounded_and_end_a_batch)
{
    char *gates = crowd_of("'type': 'wall', 'name': 'Gate'");
    struct game games[] = {begin_with_rules(10, "{'close': 'Gate'}", gates),
                           begin_with_rules(1, "{'go': 'Field'}", "")};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        play(&games[i], 0,
             (struct command){
                 .kind = COMMAND_RUN, .has_dir = true, .dir = DIR_E, .steps = STEPS_MAX});
        ck_assert_int_eq(games[i].view.you.turn, 1);
        ck_assert(was_told(&games[i], "skipped"));
        step(&games[i], 1, DIR_E);
        ck_assert(!was_told(&games[i], "skipped"));
        end(&games[i]);
    }
    free(gates);
}

START_TEST(a_pile_hides_nothing_on_other_cells)
{
    char *pile = text_repeated("", "{'type': 'item', 'name': 'Broom', 'x': 4, 'y': 1},", CROWD,
                               "{'type': 'item', 'name': 'Thimble', 'x': 5, 'y': 1},");
    struct game game = begin("", pile, NULL);
    step(&game, 0, DIR_E);
    ck_assert_uint_lt(game.view.things.count, 1100);
    ck_assert_str_eq(game.view.things.at[game.view.things.count - 1].name, "Thimble");
    free(pile);
    end(&game);
}

START_TEST(a_crowd_is_bounded_but_never_harmless)
{
    char *crowd = crowd_of("'type': 'monster', 'name': 'Imp'");
    char *entities =
        text_repeated(crowd, "{'type': 'monster', 'name': 'Imp', 'x': 2, 'y': 1},", 1, "");
    struct game game = begin("", entities,
                             "[{'name': 'Imp', 'speed': 1000, 'agility': 1000, 'behaviours': "
                             "[{'do': 'melee'}, {'do': 'chase'}],"
                             "  'onHit': [{'do': 'alarm', 'amount': 1000}, {'do': 'map'}]}]");
    for (int i = 0; i < 3; i++)
        play(&game, 0, (struct command){.kind = COMMAND_WAIT});
    ck_assert(game.world->work.ran_out);
    int last_imp = game.world->floors[0]->monsters.at[CROWD]->actor.id;
    bool struck = false;
    VEC_EACH (const struct event, event, &game.events)
        struck |= event->by == last_imp && str_equal(event->kind, "attack");
    ck_assert(struck);
    free(crowd);
    free(entities);
    end(&game);
}

START_TEST(effects_are_bounded)
{
    char *crowd = crowd_of("'type': 'monster', 'name': 'Imp'");
    struct game game = begin("", crowd,
                             "[{'name': 'Imp', 'behaviours': {'do': 'cast', 'range': 12,"
                             "  'effects': {'do': 'teleport', 'aim': 'friends', 'radius': 12}}}]");
    for (int i = 0; i < 3 && !game.world->work.ran_out; i++)
        play(&game, 0, (struct command){.kind = COMMAND_WAIT});
    ck_assert(game.world->work.ran_out);
    ck_assert_uint_gt(game.world->work.in_step[WORK_EFFECTS],
                      game.world->work.in_step[WORK_MONSTERS]);
    free(crowd);
    end(&game);
}

TEST_MAIN(every_flag_that_the_limits_allow_is_set_and_saved,
          a_flood_of_messages_is_cut_short_but_a_win_is_told,
          gifts_are_bounded_in_a_step_and_on_a_floor, gates_and_trips_are_bounded_and_end_a_batch,
          a_pile_hides_nothing_on_other_cells, a_crowd_is_bounded_but_never_harmless,
          effects_are_bounded)
