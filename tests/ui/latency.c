/* Playing far from the server: predicted steps, the swing, the pace of chores and stalled keys. */
#include "client/ui/panes/game_panes.h"
#include "client/ui/state/context.h"
#include "common/base/rng.h"
#include "tests/ui/rig.h"

enum { ROUND_TRIP_MS = 150, CODE_FLOOR = 1, CODE_DOOR = 3, ORIGIN_X = 5, ORIGIN_Y = 5 };

static struct rig *far_rig(void)
{
    struct rig *rig = rig_playing();
    RIG_SEND(rig, REPLY_WELCOME, .welcome = {"Ada", "", "", .features = {"skip"}, .run = RIG_RUN});
    *VEC_PUSH(&rig->world.legend) =
        (struct legend_entry){CODE_DOOR, "door", {"+", "+", "brown"}, "door", .opens = true};
    rig->world.you.predictable = true;
    rig->settings.hints = false;
    view_free(&rig->shown);
    rig_show(rig);
    ui_round_trip(rig->ui, ROUND_TRIP_MS);
    return rig;
}

static uint8_t *cell_at(struct rig *rig, struct pos pos)
{
    return &rig->world.cells[size_index(rig->world.size, pos)];
}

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

static void answer_at(struct rig *rig, int x, int y)
{
    rig->world.you.x = x;
    rig->world.you.y = y;
    rig_answer(rig);
}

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
    answer_at(rig, 6, 5);
    ASSERT_DRAWN_AT(rig, 7, 6);
    answer_at(rig, 7, 5);
    answer_at(rig, 7, 6);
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
    *cell_at(rig, (struct pos){6, 5}) = CODE_DOOR | CELL_IN_SIGHT;
    *cell_at(rig, (struct pos){7, 5}) = CELL_UNKNOWN;
    rig_show(rig);
    rig_type(rig, "l");
    ASSERT_DRAWN_AT(rig, 5, 5);
    rig_type(rig, "ll");
    ASSERT_DRAWN_AT(rig, 6, 5);
    *cell_at(rig, (struct pos){7, 5}) = CODE_FLOOR | CELL_IN_SIGHT;
    *cell_at(rig, (struct pos){6, 5}) = CODE_FLOOR | CELL_IN_SIGHT;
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
    answer_at(rig, 20, 2);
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
    answer_at(rig, ORIGIN_X, ORIGIN_Y);
    return rig;
}

START_TEST(prediction_goes_on_after_a_second)
{
    struct rig *rig = misled_rig();
    rig_wait(rig, 900);
    rig_type(rig, "j");
    ASSERT_DRAWN_AT(rig, 5, 5);
    answer_at(rig, 5, 5);
    rig_wait(rig, 100);
    rig_type(rig, "k");
    ASSERT_DRAWN_AT(rig, 5, 4);
    rig_free(rig);
}

START_TEST(prediction_goes_on_once_a_step_ends_where_it_aimed)
{
    struct rig *rig = misled_rig();
    rig_type(rig, "j");
    answer_at(rig, 5, 7); /* It slid on. */
    rig_type(rig, "k");
    ASSERT_DRAWN_AT(rig, 5, 7);
    answer_at(rig, 5, 6);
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
    answer_at(rig, 6, 5);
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

/* A server at the end of a line with jitter, which keeps the promises of
 * docs/developers/protocol/actions.md. Its chores go east and west along a row. */
struct far_server {
    struct rig *rig;
    struct rng rng;
    int round_trip_ms;
    int jitter_ms;
    int mishap_percent; /* Of actions that do not end as they seemed to. */
    int chore_steps;    /* Until one stops. */

    VEC(int64_t) due_ms; /* Of the answer to each of the rig's acts. */
    size_t answered;
    bool chore_may_continue;
    bool was_skipped;
    int applied;
    int steps_taken;
};

static struct pos random_cell(struct rng *rng)
{
    int x = 1 + (int)rng_below(rng, 28);
    return (struct pos){x, 1 + (int)rng_below(rng, 9)};
}

static struct pos play(struct far_server *server, const struct command *command, struct pos at)
{
    struct rig *rig = server->rig;
    if (rng_percent(&server->rng, server->mishap_percent))
        return rng_percent(&server->rng, 50) ? at : random_cell(&server->rng);
    if (command->kind == COMMAND_MOVE) {
        struct pos to = pos_step(at, command->dir);
        if (view_legend(&rig->world, *cell_at(rig, to))->plain)
            return to;
        STR_COPY(rig->extra.refused, "blocked");
    } else if (command->kind == COMMAND_EXPLORE) {
        if (++server->steps_taken % server->chore_steps == 0)
            STR_COPY(rig->extra.stop, "discovery");
        bool east = server->steps_taken / 20 % 2 == 0;
        return (struct pos){int_clamp(at.x + (east ? 1 : -1), 1, 28), at.y};
    }
    return at;
}

static void answer(struct far_server *server, struct command command)
{
    struct rig *rig = server->rig;
    struct pos at = view_you(&rig->world);
    const struct precondition *only_if = &command.only_if;
    server->was_skipped =
        (only_if->continues && !server->chore_may_continue) ||
        (only_if->has_from && (server->was_skipped || !pos_equal(only_if->from, at)));
    if (server->was_skipped)
        STR_COPY(rig->extra.refused, REFUSED_SKIPPED);
    else
        at = play(server, &command, at);
    server->applied += !server->was_skipped;
    server->chore_may_continue = !*rig->extra.refused && !*rig->extra.stop;
    answer_at(rig, at.x, at.y);
}

/* One millisecond. */
static void tick(struct far_server *server)
{
    struct rig *rig = server->rig;
    while (server->due_ms.count < rig->acts.count) {
        int jitter_ms = (int)rng_below(&server->rng, 2 * server->jitter_ms + 1) - server->jitter_ms;
        *VEC_PUSH(&server->due_ms) = rig->now_ms + server->round_trip_ms + jitter_ms;
    }
    rig_wait(rig, 1);
    for (; server->answered < server->due_ms.count &&
           server->due_ms.at[server->answered] <= rig->now_ms;
         server->answered++)
        answer(server, rig->acts.at[server->answered]);
}

static void press(struct far_server *server, int code)
{
    ui_keys(server->rig->ui, &(struct key){.code = code}, 1);
    rig_update(server->rig);
}

static void settle(struct far_server *server)
{
    for (int quiet_ms = 0; quiet_ms < 100; quiet_ms = server->rig->unanswered ? 0 : quiet_ms + 1)
        tick(server);
}

static struct far_server far_server(uint64_t seed, int round_trip_ms, int jitter_ms)
{
    struct far_server server = {.rig = far_rig(),
                                .rng = rng_stream(seed, 0),
                                .round_trip_ms = round_trip_ms,
                                .jitter_ms = jitter_ms,
                                .chore_steps = 60};
    ui_round_trip(server.rig->ui, round_trip_ms);
    return server;
}

static void far_server_free(struct far_server *server)
{
    VEC_FREE(&server->due_ms);
    rig_free(server->rig);
}

struct walk {
    int total_ms;
    int pauses; /* Between two moves of the @, of more than half a step too long. */
    int longest_stride;
};

static struct walk explore(int round_trip_ms, int jitter_ms)
{
    struct far_server server = far_server(1, round_trip_ms, jitter_ms);
    struct walk walk = {0};
    struct pos last = game_you(&server.rig->ui->live);
    press(&server, 'o');
    for (int now_ms = 1; now_ms < 3000; now_ms++) {
        tick(&server);
        struct pos at = game_you(&server.rig->ui->live);
        if (pos_equal(at, last))
            continue;
        walk.pauses += walk.total_ms > 0 && now_ms - walk.total_ms > 38;
        walk.longest_stride = int_max(walk.longest_stride, pos_distance(at, last));
        walk.total_ms = now_ms;
        last = at;
    }
    ck_assert_int_eq(server.steps_taken, server.chore_steps);
    ck_assert_int_eq(server.rig->unanswered, 0);
    far_server_free(&server);
    return walk;
}

START_TEST(exploring_from_afar_is_as_quick_and_as_even_and_stops_at_the_same_step)
{
    struct walk near = explore(1, 0);
    struct walk far = explore(ROUND_TRIP_MS, 20);
    ck_assert_int_le(far.total_ms, near.total_ms * 21 / 20);
    ck_assert_int_eq(near.pauses, 0);
    ck_assert_int_le(far.pauses, 1);
    ck_assert_int_eq(far.longest_stride, 1);
}

/* The time that chores of these many steps take in all, each from its key to its last answer. */
static int explore_in_spells(int round_trip_ms, const int *steps, size_t count)
{
    struct far_server server = far_server(1, round_trip_ms, 0);
    int total_ms = 0;
    for (size_t i = 0; i < count; i++) {
        server.chore_steps = steps[i];
        server.steps_taken = 0;
        press(&server, 'o');
        for (; server.steps_taken < steps[i]; total_ms++)
            tick(&server);
        settle(&server);
    }
    far_server_free(&server);
    return total_ms;
}

START_TEST(a_long_chore_makes_up_the_time_that_short_ones_lost)
{
    static const int steps[] = {2, 1, 3, 2, 80};
    int near_ms = explore_in_spells(1, steps, COUNT_OF(steps));
    int far_ms = explore_in_spells(ROUND_TRIP_MS, steps, COUNT_OF(steps));
    ck_assert_int_le(abs(far_ms - near_ms), 50);
}

START_TEST(a_key_stops_a_chore_within_a_round_trip)
{
    struct far_server server = far_server(1, ROUND_TRIP_MS, 0);
    press(&server, 'o');
    for (int i = 0; i < 600; i++)
        tick(&server);
    int seen = server.steps_taken;
    press(&server, 'j');
    settle(&server);
    ck_assert_int_le(server.steps_taken, seen + ROUND_TRIP_MS / 25 + 1);
    ck_assert_int_eq(server.rig->world.you.y, ORIGIN_Y);
    far_server_free(&server);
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
    struct far_server server = far_server((uint64_t)seed, 1 + seed * 25, seed * 10);
    struct rig *rig = server.rig;
    server.mishap_percent = seed % 4 * 5;
    server.chore_steps = 7;
    rig->settings.viewport.mode = seed % 3 == 0 ? VIEWPORT_CENTRE : VIEWPORT_BORDER;
    ui_repaint(rig->ui);
    for (int spell = 0; spell < 8; spell++) {
        for (int keys = 1 + (int)rng_below(&server.rng, 12); keys > 0; keys--) {
            press(&server, "hjklyubnllll.o"[rng_below(&server.rng, 14)]);
            assert_painted_as_if_whole(rig);
            for (int pause_ms = (int)rng_below(&server.rng, 90); pause_ms > 0; pause_ms--)
                tick(&server);
            if (rng_percent(&server.rng, 10)) { /* As when a friend swaps places. */
                struct pos cell = random_cell(&server.rng);
                rig->world.you.x = cell.x;
                rig->world.you.y = cell.y;
                rig->world.you.predictable = rng_percent(&server.rng, 80);
                rig_show(rig);
            }
        }
        settle(&server);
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
    struct far_server server = far_server(1, ROUND_TRIP_MS, 20);
    struct pos at = {ORIGIN_X, ORIGIN_Y};
    for (int i = 0; i < 100; i++) {
        enum dir dir = (enum dir)rng_below(&server.rng, DIR_COUNT);
        press(&server, "kulnjbhy"[dir]);
        if (rect_holds((struct rect){1, 1, 28, 9}, pos_step(at, dir)))
            at = pos_step(at, dir);
        for (int pause_ms = 0; pause_ms < RIG_KEY_GAP_MS; pause_ms++) {
            ck_assert(pos_equal(game_you(&server.rig->ui->live), at));
            tick(&server);
        }
    }
    settle(&server);
    ck_assert_int_eq(server.applied, 100);
    ck_assert(pos_equal(view_you(&server.rig->world), at));
    far_server_free(&server);
}

static size_t acts_from_burst(const char *before, const char *burst)
{
    struct rig *rig = rig_playing();
    rig->settings.mouse = false;
    rig_type(rig, before);
    rig_wait(rig, 1000);
    rig_burst(rig, burst);
    while (rig->unanswered > 0)
        rig_answer(rig);
    size_t count = rig->acts.count - (*before != '\0');
    rig_free(rig);
    return count;
}

START_TEST(keys_that_a_stalled_line_delivers_together_are_played)
{
    static const char *const at_any_time[] = {"llllllllllll", "llljjjhhhk", "lhlhlhlh", "66662222"};
    for (size_t i = 0; i < COUNT_OF(at_any_time); i++)
        ck_assert_uint_eq(acts_from_burst("", at_any_time[i]), strlen(at_any_time[i]));
    static const char *const in_play[] = {"ljhkyu", "ssssssss", "lj.hs\tk"};
    for (size_t i = 0; i < COUNT_OF(in_play); i++) {
        ck_assert_uint_eq(acts_from_burst("l", in_play[i]), strlen(in_play[i]));
        ck_assert_uint_eq(acts_from_burst("", in_play[i]), 0);
    }
    ck_assert_uint_eq(acts_from_burst("\033[B", "\033[B\033[B\033[B\033[B"), 4);
}

START_TEST(a_paste_takes_no_turn_even_in_the_middle_of_play)
{
    char flood[400] = "";
    memset(flood, 'l', sizeof flood - 1);
    const char *const pastes[] = {"\033[200~llllllll\033[201~",
                                  "hello world",
                                  "books",
                                  "llllll\r",
                                  "https://example.org",
                                  "10.0.0.1",
                                  "192.168.1.1",
                                  "hjklyubnhjklyubn",
                                  "ls -l jj",
                                  flood};
    for (size_t i = 0; i < COUNT_OF(pastes); i++)
        ck_assert_msg(acts_from_burst("l", pastes[i]) == 0, "%s", pastes[i]);
}

TEST_MAIN(a_plain_step_shows_at_once_and_leaves_the_view_alone,
          nothing_is_predicted_unless_the_server_says_so,
          a_door_takes_a_step_to_open_and_steps_beyond_it_show_once_it_has,
          a_wall_holds_up_no_later_step_but_a_thing_does_unless_plain,
          a_wrong_step_snaps_back_drops_the_keys_behind_and_suspends_prediction,
          prediction_goes_on_after_a_second, prediction_goes_on_once_a_step_ends_where_it_aimed,
          a_predicted_step_hides_no_monster, an_error_takes_back_what_was_predicted,
          a_swing_shows_until_its_answer,
          exploring_from_afar_is_as_quick_and_as_even_and_stops_at_the_same_step,
          a_long_chore_makes_up_the_time_that_short_ones_lost,
          a_key_stops_a_chore_within_a_round_trip, the_display_always_ends_where_the_server_says,
          with_no_mishap_each_key_is_one_action_shown_where_it_ends,
          keys_that_a_stalled_line_delivers_together_are_played,
          a_paste_takes_no_turn_even_in_the_middle_of_play)
