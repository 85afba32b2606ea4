/* Far from the server, a step or a swing shows before its answer comes. */
#include "client/ui/panes/game_panes.h"
#include "client/ui/state/context.h"
#include "tests/ui/latency/far_server.h"

static struct pos on_screen(struct rig *rig, struct pos cell)
{
    struct map_pane pane = game_panes_map(rig->ui);
    return map_to_screen(&pane, cell);
}

static struct pos drawn_at(struct rig *rig)
{
    struct map_pane pane = game_panes_map(rig->ui);
    return map_from_screen(&pane, rig_find(rig, "@"));
}

#define ASSERT_DRAWN_AT(rig, at_x, at_y)                                                           \
    ck_assert_msg(pos_equal(drawn_at(rig), (struct pos){(at_x), (at_y)}), "drawn at %d,%d",        \
                  drawn_at(rig).x, drawn_at(rig).y)

static void answer_skipped(struct rig *rig)
{
    STR_COPY(rig->extra.refused, REFUSED_SKIPPED);
    rig_answer(rig);
}

START_TEST(a_plain_step_shows_at_once_and_leaves_the_view_alone)
{
    struct rig *rig = far_rig();
    rig_type(rig, "llj");
    ASSERT_DRAWN_AT(rig, 7, 6);
    ck_assert_int_eq(rig->ui->live.view.you.x, 5);
    ck_assert(!rig->acts.at[0].only_if.has_from);
    ck_assert(pos_equal(rig->acts.at[2].only_if.from, (struct pos){7, 5}));
    far_rig_answer_at(rig, 6, 5);
    ASSERT_DRAWN_AT(rig, 7, 6);
    far_rig_answer_at(rig, 7, 5);
    far_rig_answer_at(rig, 7, 6);
    ASSERT_DRAWN_AT(rig, 7, 6);
    ASSERT_ASKED(rig, "move e; move e; move s; ");
    rig_free(rig);
}

START_TEST(nothing_is_predicted_unless_the_server_says_so)
{
    struct rig *rig = rig_playing();
    rig_type(rig, "llL");
    rig_wait(rig, 500);
    ASSERT_DRAWN_AT(rig, 5, 5);
    ASSERT_ASKED(rig, "move e; move e; run e; ");
    VEC_EACH (const struct command, act, &rig->acts)
        ck_assert(!act->only_if.has_from && !act->only_if.continues);
    rig_free(rig);
}

START_TEST(a_door_takes_a_step_to_open_and_steps_beyond_it_show_once_it_has)
{
    struct rig *rig = far_rig();
    *rig_cell(rig, (struct pos){6, 5}) = CODE_DOOR | CELL_IN_SIGHT;
    *rig_cell(rig, (struct pos){7, 5}) = CELL_UNKNOWN;
    rig_show(rig);
    rig_type(rig, "l");
    ASSERT_DRAWN_AT(rig, 5, 5);
    rig_type(rig, "ll");
    ASSERT_DRAWN_AT(rig, 6, 5);
    *rig_cell(rig, (struct pos){7, 5}) = CODE_FLOOR | CELL_IN_SIGHT;
    *rig_cell(rig, (struct pos){6, 5}) = CODE_FLOOR | CELL_IN_SIGHT;
    rig_answer(rig);
    ASSERT_DRAWN_AT(rig, 7, 5);
    rig_free(rig);
}

START_TEST(a_wall_holds_up_no_later_step_but_a_thing_does_unless_plain)
{
    struct rig *rig = far_rig();
    rig->world.you.y = 1;
    struct thing *coin = rig_add_monster(rig, "Coin", (struct pos){6, 1});
    STR_COPY(coin->kind, "item");
    coin->plain = true;
    STR_COPY(rig_add_monster(rig, "Chest", (struct pos){7, 1})->kind, "feature");
    rig->world.you.danger = false;
    rig_show(rig);
    rig_type(rig, "kkllj");
    ASSERT_DRAWN_AT(rig, 6, 1);
    rig_free(rig);
}

START_TEST(a_wrong_step_snaps_back_drops_the_keys_behind_and_suspends_prediction)
{
    struct rig *rig = far_rig();
    rig_type(rig, "llllllllll");
    ck_assert_int_eq(rig->unanswered, 7);
    far_rig_answer_at(rig, 20, 2);
    ASSERT_DRAWN_AT(rig, 20, 2);
    rig_type(rig, "ll"); /* Still held down. */
    while (rig->unanswered > 0)
        answer_skipped(rig);
    ck_assert_uint_eq(rig->acts.count, 7);
    ASSERT_HIDES(rig, REFUSED_SKIPPED);

    rig_type(rig, "j");
    ASSERT_DRAWN_AT(rig, 20, 2);
    rig_free(rig);
}

/* Its player has been shown a step, and then snapped back to the origin. */
static struct rig *misled_rig(void)
{
    struct rig *rig = far_rig();
    rig_type(rig, "l");
    far_rig_answer_at(rig, ORIGIN_X, ORIGIN_Y);
    return rig;
}

START_TEST(prediction_goes_on_after_a_second)
{
    struct rig *rig = misled_rig();
    rig_wait(rig, 900);
    rig_type(rig, "j");
    ASSERT_DRAWN_AT(rig, 5, 5);
    far_rig_answer_at(rig, 5, 5);
    rig_wait(rig, 100);
    rig_type(rig, "k");
    ASSERT_DRAWN_AT(rig, 5, 4);
    rig_free(rig);
}

START_TEST(prediction_goes_on_once_a_step_ends_where_it_aimed)
{
    struct rig *rig = misled_rig();
    rig_type(rig, "j");
    far_rig_answer_at(rig, 5, 7); /* It slid on. */
    rig_type(rig, "k");
    ASSERT_DRAWN_AT(rig, 5, 7);
    far_rig_answer_at(rig, 5, 6);
    rig_type(rig, "h");
    ASSERT_DRAWN_AT(rig, 4, 6);
    rig_free(rig);
}

START_TEST(a_predicted_step_hides_no_monster)
{
    struct rig *rig = far_rig();
    rig_type(rig, "lll");
    rig_add_monster(rig, "Ogre", (struct pos){8, 5});
    rig->world.you.predictable = false;
    far_rig_answer_at(rig, 6, 5);
    ASSERT_SHOWS(rig, "@m");
    rig_free(rig);
}

START_TEST(an_error_takes_back_what_was_predicted)
{
    struct rig *rig = far_rig();
    rig_type(rig, "ll");
    rig->unanswered = 0;
    RIG_SEND(rig, REPLY_ERROR, .error = {.code = "too_fast", .text = "Slow down.", .re = "act"});
    rig_update(rig);
    ASSERT_DRAWN_AT(rig, 5, 5);
    rig_free(rig);
}

START_TEST(a_swing_shows_until_its_answer)
{
    for (const char *key = "l\t"; *key; key++) {
        struct rig *rig = far_rig();
        struct pos ogre = {6, 5};
        rig_add_monster(rig, "Ogre", ogre);
        rig->world.you.predictable = false;
        rig_show(rig);
        rig_type(rig, (char[]){*key, '\0'});
        ASSERT_SHOWS(rig, "@m");
        ck_assert_uint_eq(rig_style_at(rig, on_screen(rig, ogre)) & STYLE_WASH, WASH_SELECTED);
        rig_answer(rig);
        ck_assert_uint_eq(rig_style_at(rig, on_screen(rig, ogre)) & STYLE_WASH, WASH_LIT);
        rig_free(rig);
    }
}

static void assert_painted_as_if_whole(struct rig *rig)
{
    struct buf before = {0};
    size_t bytes = size_area(rig->canvas.size) * sizeof *rig->canvas.cells;
    buf_add(&before, (const char *)rig->canvas.cells, bytes);
    ui_repaint(rig->ui);
    rig_update(rig);
    ck_assert(memcmp(before.bytes, rig->canvas.cells, bytes) == 0);
    buf_free(&before);
}

static void play_at_random(int seed)
{
    struct far_server server = far_server_new((uint64_t)seed, 1 + seed * 25, seed * 10);
    struct rig *rig = server.rig;
    server.mishap_percent = seed % 4 * 5;
    server.chore_steps = 7;
    rig->settings.viewport.mode = seed % 3 == 0 ? VIEWPORT_CENTRE : VIEWPORT_BORDER;
    ui_repaint(rig->ui);
    for (int spell = 0; spell < 8; spell++) {
        for (int keys = 1 + (int)rng_below(&server.rng, 12); keys > 0; keys--) {
            far_server_press(&server, "hjklyubnllll.o"[rng_below(&server.rng, 14)]);
            assert_painted_as_if_whole(rig);
            for (int pause_ms = (int)rng_below(&server.rng, 90); pause_ms > 0; pause_ms--)
                far_server_tick(&server);
            if (rng_percent(&server.rng, 10)) { /* As when a friend swaps places. */
                struct pos cell = far_rig_random_cell(&server.rng);
                rig->world.you.x = cell.x;
                rig->world.you.y = cell.y;
                rig->world.you.predictable = rng_percent(&server.rng, 80);
                rig_show(rig);
            }
        }
        far_server_settle(&server);
        ASSERT_DRAWN_AT(rig, rig->world.you.x, rig->world.you.y);
    }
    far_server_free(&server);
}

START_TEST(the_display_always_ends_where_the_server_says)
{
    for (int seed = 0; seed < 12; seed++)
        play_at_random(seed);
}

START_TEST(with_no_mishap_each_key_is_one_action_shown_where_it_ends)
{
    struct far_server server = far_server_new(1, ROUND_TRIP_MS, 20);
    struct pos at = {ORIGIN_X, ORIGIN_Y};
    for (int i = 0; i < 100; i++) {
        enum dir dir = (enum dir)rng_below(&server.rng, DIR_COUNT);
        far_server_press(&server, "kulnjbhy"[dir]);
        if (rect_holds((struct rect){1, 1, 28, 9}, pos_step(at, dir)))
            at = pos_step(at, dir);
        for (int pause_ms = 0; pause_ms < RIG_KEY_GAP_MS; pause_ms++) {
            ck_assert(pos_equal(game_you(&server.rig->ui->live), at));
            far_server_tick(&server);
        }
    }
    far_server_settle(&server);
    ck_assert_int_eq(server.applied, 100);
    ck_assert(pos_equal(view_you(&server.rig->world), at));
    far_server_free(&server);
}

TEST_MAIN(a_plain_step_shows_at_once_and_leaves_the_view_alone,
          nothing_is_predicted_unless_the_server_says_so,
          a_door_takes_a_step_to_open_and_steps_beyond_it_show_once_it_has,
          a_wall_holds_up_no_later_step_but_a_thing_does_unless_plain,
          a_wrong_step_snaps_back_drops_the_keys_behind_and_suspends_prediction,
          prediction_goes_on_after_a_second, prediction_goes_on_once_a_step_ends_where_it_aimed,
          a_predicted_step_hides_no_monster, an_error_takes_back_what_was_predicted,
          a_swing_shows_until_its_answer, the_display_always_ends_where_the_server_says,
          with_no_mishap_each_key_is_one_action_shown_where_it_ends)
