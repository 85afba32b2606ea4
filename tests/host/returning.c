/* Coming back: the tutorial for newcomers, opening Budget Cuts, recaps, and saved runs. */
#include <time.h>

#include "common/base/str.h"
#include "tests/host/arena.h"

#define STAIRS "'do':'stairs','to':'next'"

/* The tower is two cells here, and is won by taking its stairs. */
static struct lab *open_low_tower(void)
{
    struct lab *lab = arena_prepare();
    lab_write_level(lab, "tower", "####\n#.s#\n#..#\n####\n", "[{'type':'player','x':1,'y':1}]");
    LAB_START(lab, "--campaign", "arena", "--campaign", "tower");
    return lab;
}

/* These last until the peer's next message. */
static const struct lobby *leave(struct peer *peer)
{
    peer_catch_up(peer);
    peer_send(peer, "{'t':'leave'}");
    return &peer_expect(peer, REPLY_LOBBY)->lobby;
}

static const struct recap *recap_of(struct peer *peer)
{
    peer_send(peer, "{'t':'recap'}");
    return &peer_expect(peer, REPLY_RECAP)->recap;
}

static struct score win(struct peer *peer)
{
    while (!str_equal(peer->view.you.state, "won"))
        ck_assert_str_eq(peer_act(peer, STAIRS)->refused, "");
    return peer_expect(peer, REPLY_OVER)->over;
}

START_TEST(a_win_opens_the_next_rung_and_friends_may_join_any)
{
    struct lab *lab = open_low_tower();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    win(ada);
    ck_assert_str_eq(recap_of(ada)->opened, "");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'new','cuts':1}"), "locked");
    peer_enter(ada, "{'t':'new'}");
    win(ada);
    ck_assert_ptr_nonnull(strstr(recap_of(ada)->opened, "Budget Cuts 1 is open"));
    ck_assert_int_eq(leave(ada)->cuts_open, 1);
    ck_assert_str_eq(peer_refusal(ada, "{'t':'new','cuts':2}"), "locked");
    static const char *const senseless[] = {"{'t':'new','cuts':-1}", "{'t':'new','cuts':99}",
                                            "{'t':'new','cuts':1,'daily':true}",
                                            "{'t':'new','cuts':1,'campaign':'arena'}"};
    for (size_t i = 0; i < COUNT_OF(senseless); i++)
        ck_assert_str_eq(peer_refusal(ada, senseless[i]), "bad_message");

    peer_enter(ada, "{'t':'new','cuts':1}");
    struct peer *bob = peer_login(lab, "Bob");
    const struct lobby *lobby = leave(bob);
    ck_assert(lobby->cuts_open == 0 && lobby->runs.at[0].cuts == 1 && lobby->cuts.count >= 8);
    peer_enter(bob, JOIN_ADA);
    ck_assert_int_eq(bob->view.you.cuts, 1);
    ck_assert_uint_eq(recap_of(bob)->cuts.count, 1);
    ck_assert_int_eq(arena_give_up(bob).cuts, 1);
    peer_enter(bob, "{'t':'new','cuts':1,'again':true}");
    ck_assert_int_eq(bob->view.you.cuts, 0);

    ck_assert_int_eq(win(ada).cuts, 1);
    ck_assert_int_eq(leave(ada)->cuts_open, 2);
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(only_a_newcomer_with_nobody_to_join_is_sent_to_the_tutorial)
{
    struct lab *lab = arena_open();
    struct peer *ada = peer_login(lab, "Ada");
    ck_assert_str_eq(leave(ada)->suggested, "tutorial");
    peer_enter(ada, "{'t':'new','campaign':'tutorial'}");
    ck_assert(recap_of(ada)->tutorial);
    struct peer *bob = peer_login(lab, "Bob");
    ck_assert_str_eq(leave(bob)->suggested, "");
    arena_give_up(ada);
    ck_assert_str_eq(leave(ada)->suggested, "");
    ck_assert_str_eq(leave(bob)->suggested, "tutorial");
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

/* From a snapshot after a clean stop, and from the journal besides after a crash. */
START_TEST(the_last_messages_outlive_the_server_and_are_told_once)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','campaign':'arena','private':true}");
    struct buf expected = {0};
    for (int signal = SIGKILL, round = 0; round < 3; round++) {
        buf_format(&expected, "%s\n", peer_act(ada, "'do':'search'")->events.at[0].text);
        signal = signal == SIGKILL ? SIGTERM : SIGKILL;
        lab_stop(lab, signal);
        peer_close(ada);
        lab_restart(lab);
        ada = peer_login(lab, "Ada");
        ck_assert_ptr_nonnull(strstr(recap_of(ada)->messages, "You search"));
        ck_assert_str_eq(strstr(ada->reply.recap.messages, "You search"), buf_text(&expected));
    }
    buf_free(&expected);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_saved_run_is_told_apart_and_abandoned_with_a_score)
{
    struct lab *lab = arena_open();
    int64_t began = time(NULL);
    struct peer *ada = arena_enter(lab, "Ada", "{'t':'new','kit':'zap'}");
    struct peer *bob = arena_enter(lab, "Bob", JOIN_ADA);
    peer_enter(ada, "{'t':'new','kit':'scout'}");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'abandon','run':1}"), "bad_message");
    const struct lobby *lobby = leave(ada);
    ck_assert_str_eq(lobby->runs.at[0].kit, "scout");
    ck_assert_str_eq(lobby->runs.at[1].kit, "zap");
    ck_assert(lobby->runs.at[0].level == 1 && lobby->runs.at[0].played >= began);

    peer_send(ada, "{'t':'abandon','run':1}");
    peer_expect_notice(ada, "global board, and the others can play on");
    peer_send(ada, "{'t':'abandon','run':2}");
    peer_expect_notice(ada, "global board.");
    peer_catch_up(bob);
    ck_assert_str_eq(bob->view.party.count ? bob->view.party.at[0].state : "dead", "dead");
    ck_assert_str_eq(peer_act(bob, WAIT)->refused, "");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'abandon','run':1}"), "no_such_run");
    ck_assert_str_eq(peer_refusal(ada, "{'t':'abandon','run':2}"), "no_such_run");
    lobby = leave(ada);
    ck_assert(lobby->runs.count == 1 && !lobby->runs.at[0].yours);

    lab_stop(lab, SIGKILL);
    ck_assert_str_eq(
        lab_query(lab, "SELECT kit || ' ' || killed_by || ';' FROM scores ORDER BY id"),
        "zap Gave up;scout Gave up;");
    ck_assert_str_eq(lab_query(lab, "SELECT DISTINCT run FROM progress"), "1");
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

TEST_MAIN(a_win_opens_the_next_rung_and_friends_may_join_any,
          only_a_newcomer_with_nobody_to_join_is_sent_to_the_tutorial,
          the_last_messages_outlive_the_server_and_are_told_once,
          a_saved_run_is_told_apart_and_abandoned_with_a_score)
