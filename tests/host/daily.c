/* The daily tower as a contest of one day, and seasons, on a real server whose clock is faked. */
#include <stdio.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "tests/host/arena.h"

#define NEW_DAILY "{'t':'new','daily':true}"

/* The first is when 10 March 2031 begins in UTC. */
enum { MIDNIGHT = 1930867200, HOUR = 60 * 60, DAY = 24 * HOUR };

/* By renaming, so that the server never reads half of it. */
static void set_clock(struct lab *lab, int now)
{
    char from[LINE_BYTES];
    char to[LINE_BYTES];
    STR_FORMAT(from, "%d", now);
    lab_write(lab, "next-clock", from);
    STR_FORMAT(from, "%s/next-clock", lab->folder);
    STR_FORMAT(to, "%s/clock", lab->folder);
    ck_assert_int_eq(rename(from, to), 0);
}

static struct lab *prepare(int now)
{
    char options[LINE_BYTES];
    const char *given = getenv("ASAN_OPTIONS");
    STR_FORMAT(options, "%s:verify_asan_link_order=0", given ? given : "");
    setenv("ASAN_OPTIONS", options, true);
    setenv("LD_PRELOAD", FAKE_CLOCK, true);
    struct lab *lab = lab_open();
    set_clock(lab, now);
    return lab;
}

static const struct score_page *ask_day(struct peer *peer, const char *day)
{
    peer_send(peer, "{'t':'scores','board':'daily','day':'%s'}", day);
    return &peer_expect(peer, REPLY_SCORES)->scores;
}

START_TEST(a_day_turns_at_midnight_and_closes_six_hours_later)
{
    struct lab *lab = prepare(MIDNIGHT - 1);
    LAB_START(lab, "--name", "Lab");
    struct peer *ada = arena_enter(lab, "Ada", NEW_DAILY);
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    peer_expect_notice(bob, "uses your one attempt at the daily tower of 2031-03-09");
    struct peer *late = arena_enter(lab, "Late", NEW_DAILY);
    struct score first = arena_give_up(ada);
    ck_assert_str_eq(first.day, "2031-03-09");
    ck_assert_str_eq(peer_refusal(ada, NEW_DAILY), "daily_done");
    ASSERT_HOLDS(ada->reply.error.text, "opens in 1 minute.");

    set_clock(lab, MIDNIGHT);
    struct peer *cy = peer_login(lab, "Cy");
    ck_assert_str_eq(peer_refusal(cy, "{'t':'join','player':'Bob'}"), "daily_closed");
    ck_assert_str_eq(peer_refusal(cy, "{'t':'watch','player':'Bob'}"), "hidden");
    ck_assert_int_eq(ask_day(cy, "today")->total, 0);
    peer_enter(cy, NEW_DAILY);
    struct score next = arena_give_up(cy);
    ck_assert(next.rank == 2 && next.place == 1 && str_equal(next.day, "2031-03-10"));

    set_clock(lab, MIDNIGHT + 6 * HOUR - 1);
    ck_assert_str_eq(arena_give_up(bob).board, "daily");
    const struct score_page *page = ask_day(cy, "yesterday");
    ck_assert(page->total == 2 && !page->daily.closed && !page->daily.winner[0]);
    ck_assert(page->daily.closes == MIDNIGHT + 6 * HOUR && !page->rows.at[0].has_replay);
    ck_assert_str_eq(peer_refusal(cy, "{'t':'replay','score':1}"), "hidden");

    /* Nobody says anything, so it is the server's own timer that names the winner. */
    set_clock(lab, MIDNIGHT + 6 * HOUR);
    peer_expect_notice(cy, "Ada wins the daily tower of 2031-03-09");
    peer_send(cy, "{'t':'replay','score':1}");
    peer_expect(cy, REPLY_REPLAY);
    struct score too_late = arena_give_up(late);
    ck_assert(str_equal(too_late.board, "custom") && str_equal(too_late.day, "2031-03-09"));
    peer_expect_notice(late, "had closed");
    page = ask_day(cy, "2031-03-09");
    ck_assert(page->total == 2 && str_equal(page->daily.winner, "Ada"));
    ck_assert_str_eq(page->daily.next, "2031-03-10");

    /* Neither a restart nor a clock that is set back names the winner again, or reopens the day. */
    set_clock(lab, MIDNIGHT - HOUR);
    arena_crash(lab);
    struct peer *dee = peer_login(lab, "Dee");
    ck_assert(ask_day(dee, "2031-03-09")->daily.closed);
    ck_assert_str_eq(ask_day(dee, "today")->daily.day, "2031-03-10");
    ck_assert_ptr_null(strstr(strstr(lab_log(lab), "Ada wins") + 1, "Ada wins"));
    struct peer *peers[] = {ada, bob, late, cy, dee};
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peer_close(peers[i]);
    lab_close(lab);
}

START_TEST(the_host_sets_when_the_day_turns)
{
    enum { TURN = MIDNIGHT - 10 * HOUR };
    struct lab *lab = prepare(TURN - 1);
    ck_assert_int_eq(LAB_RUN(lab, "--daily-turn", "25:00"), 2);
    ASSERT_HOLDS(buf_text(&lab->output), "such as 04:00");
    LAB_START(lab, "--daily-turn", "00:00+10:00");
    struct peer *ada = arena_enter(lab, "Ada", NEW_DAILY);
    ck_assert_str_eq(arena_give_up(ada).day, "2031-03-09");
    set_clock(lab, TURN);
    peer_enter(ada, NEW_DAILY);
    set_clock(lab, MIDNIGHT);
    peer_catch_up(ada);
    const struct score_day *today = &ask_day(ada, "today")->daily;
    ck_assert(today->turns == TURN + DAY && str_equal(today->day, "2031-03-10"));
    peer_close(ada);

    /* A run that is resumed too late says so. */
    set_clock(lab, TURN + DAY + 6 * HOUR);
    arena_crash(lab);
    ada = peer_login(lab, "Ada");
    peer_expect_notice(ada, "will score on the custom board");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_run_scores_in_the_season_in_which_it_began)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','kit':'electrician'}");
    peer_close(ada);
    lab_stop(lab, SIGTERM);
    lab_query(lab, "UPDATE runs SET season = 1");
    lab_restart(lab);
    ada = peer_login(lab, "Ada");
    struct score old = arena_give_up(ada);
    ck_assert(old.season == 1 && str_equal(old.kit, "wire"));
    peer_enter(ada, "{'t':'new'}");
    struct score new = arena_give_up(ada);
    ck_assert(new.season == 2 && new.rank == 2 && new.place == 1);
    peer_send(ada, "{'t':'scores','season':1,'cuts':0,'kit':'Electrician'}");
    const struct score_page *page = &peer_expect(ada, REPLY_SCORES)->scores;
    ck_assert(page->total == 1 && page->rows.at[0].id == old.id);
    peer_close(ada);
    lab_close(lab);
}

TEST_MAIN(a_day_turns_at_midnight_and_closes_six_hours_later, the_host_sets_when_the_day_turns,
          a_run_scores_in_the_season_in_which_it_began)
