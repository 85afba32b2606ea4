/* Far from the server, a chore keeps the pace that it has close by. */
#include "client/ui/state/context.h"
#include "tests/ui/latency/far_server.h"

struct walk {
    int total_ms;
    int pauses; /* Between two moves of the @, of more than half a step too long. */
    int longest_stride;
};

static struct walk explore(int round_trip_ms, int jitter_ms)
{
    struct far_server server = far_server_new(1, round_trip_ms, jitter_ms);
    struct walk walk = {0};
    struct pos last = game_you(&server.rig->ui->live);
    far_server_press(&server, 'o');
    for (int now_ms = 1; now_ms < 3000; now_ms++) {
        far_server_tick(&server);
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
    struct far_server server = far_server_new(1, round_trip_ms, 0);
    int total_ms = 0;
    for (size_t i = 0; i < count; i++) {
        server.chore_steps = steps[i];
        server.steps_taken = 0;
        far_server_press(&server, 'o');
        for (; server.steps_taken < steps[i]; total_ms++)
            far_server_tick(&server);
        far_server_settle(&server);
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
    struct far_server server = far_server_new(1, ROUND_TRIP_MS, 0);
    far_server_press(&server, 'o');
    for (int i = 0; i < 600; i++)
        far_server_tick(&server);
    int seen = server.steps_taken;
    far_server_press(&server, 'j');
    far_server_settle(&server);
    ck_assert_int_le(server.steps_taken, seen + ROUND_TRIP_MS / 25 + 1);
    ck_assert_int_eq(server.rig->world.you.y, ORIGIN_Y);
    far_server_free(&server);
}

TEST_MAIN(exploring_from_afar_is_as_quick_and_as_even_and_stops_at_the_same_step,
          a_long_chore_makes_up_the_time_that_short_ones_lost,
          a_key_stops_a_chore_within_a_round_trip)
