/* What docs/developers/protocol.md promises of order, `seq`, logins and runs. */
#include <inttypes.h>

#include "common/base/str.h"
#include "tests/host/arena.h"

static const struct reply *next_answer(struct peer *peer)
{
    const struct reply *reply;
    while ((reply = peer_next(peer)) && reply->type == REPLY_NOTICE)
        continue;
    ck_assert_ptr_nonnull(reply);
    return reply;
}

START_TEST(answers_keep_the_order_of_pipelined_requests)
{
    struct lab *lab = arena_open();
    struct peer *ada = peer_connect(lab);
    peer_send_hello(ada, "Ada", "Ada", lab->invite);
    peer_send(ada, "{'t':'scores'}\n" NEW_ARENA "\n{'t':'act','seq':1," EAST "}\nnonsense\n"
                   "{'t':'look','x':1,'y':1}\n{'t':'say','text':'hi'}\n{'t':'ping'}\n"
                   "{'t':'act','seq':2," GIVE_UP "}\n{'t':'scores','board':'custom'}\n"
                   "{'t':'leave'}");
    const enum reply_type expected[] = {REPLY_WELCOME, REPLY_SCORES, REPLY_VIEW,   REPLY_VIEW,
                                        REPLY_ERROR,   REPLY_LOOK,   REPLY_CHAT,   REPLY_PONG,
                                        REPLY_VIEW,    REPLY_OVER,   REPLY_SCORES, REPLY_LOBBY};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_msg(next_answer(ada)->type == expected[i], "answer %zu: %s", i, ada->line.bytes);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(seq_counts_refusals_but_not_errors_or_repeats)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    ck_assert(*peer_act(ada, WEST)->refused);
    ck_assert(*peer_act(ada, "'do':'juggle'")->refused);
    peer_act(ada, EAST);
    ada->ack--;
    peer_act(ada, EAST);
    ck_assert_int_eq(ada->view.you.x, 2);

    ck_assert_str_eq(peer_refusal(ada, "{'t':'act','seq':5," WAIT "}"), "bad_seq");
    ck_assert_int_eq(ada->reply.error.ack, 3);
    ck_assert_str_eq(ada->reply.error.re, "act");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'act','seq':0," WAIT "}"), "bad_seq");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'act','seq':4,'do':'move','dir':7}"), "bad_message");
    ck_assert_int_eq(ada->reply.error.ack, 3);
    peer_enter(ada, "{'t':'sync'}");
    ck_assert_int_eq(ada->reply.view.ack, 3);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_pong_follows_a_friends_acknowledged_views)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    peer_act(ada, "'do':'move','dir':'s'");
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    for (int step = 0; step < 40; step++) {
        peer_act(ada, step / 4 % 2 ? WEST : EAST);
        peer_catch_up(bob);
        const struct thing *seen = thing_find(&bob->view.things, ada->view.you.id);
        ck_assert(seen && seen->x == ada->view.you.x);
    }
    ck_assert_int_eq(bob->ack, 0);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(a_second_login_takes_over)
{
    struct lab *lab = arena_open();
    struct peer *first = arena_enter(lab, "Ada", NEW_ARENA);
    peer_act(first, EAST);
    struct peer *second = peer_login(lab, "Ada");
    const struct reply_bye *bye = &peer_expect(first, REPLY_BYE)->bye;
    ck_assert(str_equal(bye->reason, "replaced") && !bye->retry);
    ck_assert_ptr_null(peer_next(first));
    ck_assert_int_eq(second->ack, 1);
    peer_act(second, EAST);
    ck_assert_int_eq(second->view.you.x, 3);
    peer_close(first);
    peer_close(second);
    lab_close(lab);
}

START_TEST(over_is_told_again_until_the_player_moves_on)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct score score = arena_give_up(ada);
    ck_assert_int_eq(score.rank, 1);
    for (int crashes = 0; crashes < 2; crashes++) {
        peer_close(ada);
        arena_crash(lab);
        ada = peer_login(lab, "Ada");
        ck_assert_str_eq(ada->view.you.state, "dead");
        ck_assert_int_eq(peer_expect(ada, REPLY_OVER)->over.id, score.id);
    }
    peer_send(ada, "{'t':'leave'}");
    peer_expect(ada, REPLY_LOBBY);
    peer_close(ada);

    ada = peer_login(lab, "Ada");
    ck_assert_int_eq(ada->reply.welcome.run, 0);
    peer_send(ada, "{'t':'ping'}");
    ck_assert_int_eq(next_answer(ada)->type, REPLY_PONG);
    peer_close(ada);
    ck_assert_int_eq(lab_stop(lab, SIGTERM), 0);
    ck_assert_str_eq(lab_query(lab, "SELECT count(*) FROM runs"), "0");
    lab_close(lab);
}

START_TEST(a_run_that_was_left_can_be_joined_again)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    peer_act(ada, EAST);
    char join[LINE_BYTES];
    STR_FORMAT(join, "{'t':'join','run':%" PRId64 "}", ada->view.run);
    for (int runs = 1; runs < UNFINISHED_RUNS_MAX; runs++)
        peer_enter(ada, NEW_ARENA);
    ck_assert_str_eq(peer_refusal(ada, NEW_ARENA), "too_many_runs");

    peer_send(ada, "{'t':'leave'}");
    const struct lobby *lobby = &peer_expect(ada, REPLY_LOBBY)->lobby;
    ck_assert_uint_eq(lobby->runs.count, UNFINISHED_RUNS_MAX);
    ck_assert(lobby->runs.at[0].yours && !lobby->runs.at[0].live);
    peer_enter(ada, join);
    ck_assert(ada->view.you.x == 2 && ada->ack == 1);
    arena_give_up(ada);
    peer_enter(ada, NEW_ARENA);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_refused_request_leaves_the_player_where_they_were)
{
    static const char *const cases[][2] = {
        {"{'t':'new','campaign':'moon'}", "unknown_campaign"},
        {"{'t':'new','kit':'chef'}", "unknown_kit"},
        {"{'t':'new','mode':'hard'}", "bad_message"},
        {"{'t':'new','daily':true,'seed':'1'}", "bad_message"},
        {"{'t':'new','daily':true,'campaign':'arena'}", "bad_message"},
        {"{'t':'new','daily':true,'mode':'casual'}", "bad_message"},
        {"{'t':'join','player':'Nobody'}", "no_such_player"},
        {"{'t':'join','run':999}", "no_such_run"},
        {"{'t':'join','run':-1}", "no_such_run"},
        {"{'t':'watch','player':'Ada'}", "not_playing"},
        {"{'t':'look','x':99,'y':0}", "not_found"},
        {"{'t':'scores','board':'moon'}", "bad_message"},
        {"{'t':'replay','score':5}", "not_found"},
        {"{'t':'say','text':' '}", "bad_message"},
    };
    struct lab *lab = arena_open();
    struct peer *ada = peer_connect(lab);
    ck_assert_str_eq(peer_refusal(ada, NEW_ARENA), "bad_message");
    peer_send_hello(ada, "Ada", "Ada", lab->invite);
    ck_assert_str_eq(peer_refusal(ada, "{'t':'sync'}"), "not_playing");
    peer_enter(ada, NEW_ARENA);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ck_assert_str_eq(peer_refusal(ada, cases[i][0]), cases[i][1]);
        ck_assert(!*peer_act(ada, WAIT)->refused);
    }
    peer_close(ada);
    lab_close(lab);
}

START_TEST(the_board_is_the_first_that_fits)
{
    static const char *const cases[][2] = {
        {"{'t':'new'}", "global"},
        {"{'t':'new','private':true}", "global"},
        {"{'t':'new','daily':true}", "daily"},
        {"{'t':'new','mode':'casual'}", "casual"},
        {"{'t':'new','mode':'casual','seed':'0'}", "custom"},
        {NEW_ARENA, "custom"},
    };
    struct lab *lab = arena_open();
    struct peer *ada = peer_login(lab, "Ada");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        peer_enter(ada, cases[i][0]);
        struct score score = arena_give_up(ada);
        ck_assert_str_eq(score.board, cases[i][1]);
    }
    peer_close(ada);
    lab_close(lab);
}

START_TEST(friends_who_play_again_at_once_meet_in_one_run)
{
    struct lab *lab = arena_open();
    struct peer *party[] = {arena_enter(lab, "Ada", "{'t':'new','private':true}"),
                            peer_login(lab, "Bob")};
    peer_send(party[0], "{'t':'admit','player':'Bob'}");
    peer_expect_notice(party[0], "may now join");
    peer_enter(party[1], JOIN_ADA);
    for (int game = 0; game < 4; game++) {
        int64_t last = party[0]->view.run;
        arena_give_up(party[0]);
        arena_give_up(party[1]);
        for (int i = 0; i < 2; i++)
            peer_send(party[i], "{'t':'new','campaign':'arena','again':true,'private':%s}",
                      game < 2 ? "true" : "false");
        for (int i = 0; i < 2; i++)
            while (party[i]->view.run == last)
                peer_expect(party[i], REPLY_VIEW);
        ck_assert_int_eq(party[0]->view.run, party[1]->view.run);
    }
    peer_close(party[0]);
    peer_close(party[1]);
    lab_close(lab);
}

TEST_MAIN(answers_keep_the_order_of_pipelined_requests,
          seq_counts_refusals_but_not_errors_or_repeats,
          a_pong_follows_a_friends_acknowledged_views, a_second_login_takes_over,
          over_is_told_again_until_the_player_moves_on, a_run_that_was_left_can_be_joined_again,
          a_refused_request_leaves_the_player_where_they_were, the_board_is_the_first_that_fits,
          friends_who_play_again_at_once_meet_in_one_run)
