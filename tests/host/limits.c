/* Past a limit comes a refusal, and the other players notice nothing. */
#include <unistd.h>

#include "common/base/str.h"
#include "tests/host/arena.h"

static struct lab *open_with_limits(void)
{
    struct lab *lab = arena_prepare();
    LAB_START(lab, "--campaign", "arena", "--rate-limits", "on");
    return lab;
}

static void send_many(struct peer *peer, const char *line, int count)
{
    struct buf lines = {0};
    for (int i = 0; i < count; i++)
        buf_format(&lines, "%s%s", i ? "\n" : "", line);
    peer_send(peer, "%s", lines.bytes);
    buf_free(&lines);
}

static void await_hang_up(int socket)
{
    char bytes[LINE_BYTES];
    while (read(socket, bytes, sizeof bytes) > 0)
        continue;
    close(socket);
}

START_TEST(actions_and_chat_have_their_rates)
{
    struct lab *lab = open_with_limits();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    send_many(ada, "{'t':'act','seq':1," WAIT "}", 1500);
    int answered = 0;
    while (peer_next(ada)->type == REPLY_VIEW)
        answered++;
    ck_assert_int_ge(answered, 200);
    ck_assert(str_equal(ada->reply.error.code, "too_fast") && ada->reply.error.ack == 1);

    struct peer *bob = peer_login(lab, "Bob");
    send_many(bob, "{'t':'say','text':'hi'}", 6);
    for (int line = 0; line < 5; line++)
        peer_expect(bob, REPLY_CHAT);
    ck_assert_str_eq(peer_expect(bob, REPLY_ERROR)->error.code, "too_fast");
    peer_close(ada);
    peer_close(bob);
    lab_close(lab);
}

START_TEST(calls_are_chat_with_a_lower_rate)
{
    struct lab *lab = open_with_limits();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    send_many(ada, "{'t':'say','text':'Hold on.'}", 4);
    for (int call = 0; call < 3; call++)
        ck_assert_str_eq(peer_expect(ada, REPLY_CHAT)->chat.text, "Hold on.");
    ck_assert_str_eq(peer_expect(ada, REPLY_ERROR)->error.code, "too_fast");
    peer_send(ada, "{'t':'say','text':'I mean it'}");
    peer_expect(ada, REPLY_CHAT);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_flood_is_sent_away)
{
    struct lab *lab = open_with_limits();
    struct peer *eve = peer_connect(lab);
    send_many(eve, "{'t':'ping'}", 8000);
    const struct reply *reply;
    while ((reply = peer_next(eve)) && reply->type != REPLY_BYE)
        continue;
    ck_assert(reply && str_equal(reply->bye.reason, "too_fast"));
    peer_close(eve);
    lab_close(lab);
}

START_TEST(an_address_has_so_many_connections_and_new_names)
{
    struct lab *lab = arena_prepare();
    LAB_START(lab, "--rate-limits", "on", "--connections-per-address", "3", "--new-names-per-hour",
              "2");
    struct peer *peers[] = {peer_login(lab, "Ada"), peer_login(lab, "Bob"), peer_connect(lab),
                            peer_connect(lab)};
    ck_assert_str_eq(peer_expect(peers[3], REPLY_ERROR)->error.code, "too_many");
    peer_send_hello(peers[2], "Cy", "Cy", lab->invite);
    ck_assert_str_eq(peer_expect(peers[2], REPLY_ERROR)->error.code, "too_fast");
    peer_send_hello(peers[2], "Ada", "Ada", lab->invite);
    peer_expect(peers[2], REPLY_WELCOME);
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peer_close(peers[i]);
    lab_close(lab);
}

START_TEST(a_party_has_eight_places)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    for (char name[] = "P1"; name[1] < '8'; name[1]++)
        peer_close(arena_enter(lab, name, JOIN_ADA));
    struct peer *ninth = peer_login(lab, "Ninth");
    ck_assert_str_eq(peer_refusal(ninth, JOIN_ADA), "party_full");
    peer_send(ninth, "{'t':'lobby'}");
    ck_assert(peer_expect(ninth, REPLY_LOBBY)->lobby.runs.at[0].full);
    peer_close(ninth);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(a_client_that_never_reads_is_dropped_and_can_resume)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct peer *eve = arena_enter(lab, "Eve", JOIN_ADA);
    peer_act(eve, WAIT);
    while (!strstr(lab_log(lab), "Eve's connection broke")) {
        send_many(eve, "{'t':'sync'}", 500);
        peer_act(ada, WAIT);
    }
    peer_close(eve);
    eve = peer_login(lab, "Eve");
    ck_assert_int_eq(eve->ack, 1);
    peer_close(ada);
    peer_close(eve);
    lab_close(lab);
}

START_TEST(strangers_get_ten_seconds_and_players_forever)
{
    static const char http[] = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    int silent = peer_socket(lab);
    int browser = peer_socket(lab);
    ck_assert_int_gt(write(browser, http, sizeof http), 0);
    await_hang_up(browser);

    struct peer *endless = peer_connect(lab);
    peer_send(endless, "%*s", 3 * REQUEST_BYTES_MAX, "x");
    ck_assert_str_eq(peer_expect(endless, REPLY_ERROR)->error.code, "too_long");
    struct peer *slow = peer_connect(lab);
    peer_write(slow, "{", 1);
    ck_assert_str_eq(peer_expect(slow, REPLY_BYE)->bye.reason, "timeout");
    await_hang_up(silent);

    peer_act(ada, WAIT);
    peer_close(ada);
    peer_close(endless);
    peer_close(slow);
    lab_close(lab);
}

START_TEST(running_out_of_descriptors_is_logged_and_survived)
{
    struct lab *lab = arena_prepare();
    lab->descriptor_limit = 64;
    LAB_START(lab, "--campaign", "arena");
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    int sockets[100];
    for (size_t i = 0; i < COUNT_OF(sockets); i++)
        sockets[i] = peer_socket(lab);
    await_hang_up(sockets[COUNT_OF(sockets) - 1]);
    ASSERT_HOLDS(lab_log(lab), "out of file descriptors");
    ck_assert_int_eq(arena_give_up(ada).rank, 1);

    for (size_t i = 0; i + 1 < COUNT_OF(sockets); i++)
        close(sockets[i]);
    while (LAB_ADMIN(lab, "status", "--json") || !strstr(lab->output.bytes, "\"connections\":1,"))
        continue;
    peer_close(peer_login(lab, "Bob"));
    peer_close(ada);
    lab_close(lab);
}

TEST_MAIN(actions_and_chat_have_their_rates, calls_are_chat_with_a_lower_rate, a_flood_is_sent_away,
          an_address_has_so_many_connections_and_new_names, a_party_has_eight_places,
          a_client_that_never_reads_is_dropped_and_can_resume,
          strangers_get_ten_seconds_and_players_forever,
          running_out_of_descriptors_is_logged_and_survived)
