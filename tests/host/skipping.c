/* Actions that are sent ahead of the last one's answer, and skipped where it was not as hoped. */
#include "tests/host/arena.h"

#define RUN_ON "'do':'run','continues':true"

static void assert_skipped(struct peer *peer, const char *members)
{
    int turn = peer->view.you.turn;
    const struct view_diff *answer = peer_act(peer, members);
    ck_assert_str_eq(answer->refused, "skipped");
    ck_assert_uint_eq(answer->events.count, 0);
    ck_assert_int_eq(peer->view.you.turn, turn);
}

START_TEST(a_chore_continues_only_until_it_stops)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    assert_skipped(ada, RUN_ON);
    const struct view_diff *answer = peer_act(ada, "'do':'run','dir':'e'");
    while (!*answer->stop) {
        answer = peer_act(ada, RUN_ON);
        ck_assert_str_eq(answer->refused, "");
    }
    ck_assert_int_gt(ada->view.you.x, 2);
    assert_skipped(ada, RUN_ON);
    assert_skipped(ada, RUN_ON);
    ck_assert_str_eq(peer_act(ada, WEST)->refused, "");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_step_from_the_wrong_cell_is_skipped_with_those_behind_it)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    ck_assert_str_eq(peer_act(ada, WEST)->refused, "blocked");
    ck_assert_str_eq(peer_act(ada, EAST ",'fromX':1,'fromY':1")->refused, "");
    assert_skipped(ada, WEST ",'fromX':3,'fromY':1");
    assert_skipped(ada, EAST ",'fromX':2,'fromY':1");
    peer_act(ada, EAST);
    ck_assert_int_eq(ada->view.you.x, 3);
    ck_assert_str_eq(peer_refusal(ada, "{'t':'act','seq':6," EAST ",'fromX':3}"), "bad_message");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_step_sent_ahead_does_not_walk_into_a_fight)
{
    struct lab *lab = lab_open();
    lab_write_level(
        lab, "arena", "#######\n#.....#\n#######\n",
        "[{'type':'player','x':1,'y':1}, {'type':'monster','name':'Sack','x':4,'y':1,'speed':1}]");
    LAB_START(lab, "--campaign", "arena");
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    ck_assert_str_eq(peer_act(ada, EAST ",'fromX':1,'fromY':1")->refused, "");
    assert_skipped(ada, EAST ",'fromX':2,'fromY':1");
    ck_assert_str_eq(peer_act(ada, EAST)->refused, "");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_skipped_action_keeps_its_seq_through_a_crash)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    assert_skipped(ada, EAST ",'fromX':2,'fromY':2");
    peer_act(ada, EAST);
    arena_crash(lab);
    peer_close(ada);
    ada = peer_login(lab, "Ada");
    ck_assert_int_eq(ada->ack, 2);
    ck_assert_int_eq(ada->view.you.x, 2);
    assert_skipped(ada, "'do':'explore','continues':true");
    peer_close(ada);
    lab_close(lab);
}

TEST_MAIN(a_chore_continues_only_until_it_stops,
          a_step_from_the_wrong_cell_is_skipped_with_those_behind_it,
          a_step_sent_ahead_does_not_walk_into_a_fight,
          a_skipped_action_keeps_its_seq_through_a_crash)
