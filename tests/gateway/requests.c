/* The leaderboard on the game's port, and what the port refuses. */
#include "common/base/str.h"
#include "tests/gateway/caller.h"

START_TEST(the_board_is_at_scores_and_its_links_stay_there)
{
    static const char *const paths[] = {"/scores?board=custom", "/scores/1", "/players/Ada",
                                        "/nowhere"};
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    arena_give_up(ada);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *page = caller_fetch(lab, paths[i], "");
        ASSERT_HOLDS(page, i + 1 < COUNT_OF(paths) ? "Ada" : "HTTP/1.1 404");
        ASSERT_HOLDS(page, "class=\"brand\" href=\"/scores\"");
        ck_assert_msg(!strstr(page, "\"/?board") && !strstr(page, "action=\"/\""), "%s", paths[i]);
    }
    struct caller *caller = caller_connect(lab, true);
    ck_assert_int_eq(caller_get(caller, "/api/scores?board=custom", "Upgrade: h2c\r\n"), 200);
    ASSERT_HOLDS(caller->body.bytes, "{\"total\":1,");
    caller_close(caller);
    peer_close(ada);
    lab_close(lab);
}

START_TEST(who_is_playing_needs_the_invite)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    char path[LINE_BYTES];
    char field[LINE_BYTES];
    STR_FORMAT(path, "/api/playing?x=1&invite=%s&y=2", code_of(lab));
    STR_FORMAT(field, "Authorization: Bearer %s\r\n", code_of(lab));
    while (!strstr(caller_fetch(lab, path, ""), "Ada"))
        ASSERT_HOLDS(lab->output.bytes, "HTTP/1.1 200");
    ASSERT_HOLDS(caller_fetch(lab, "/api/playing", field), "Ada");
    ASSERT_HOLDS(caller_fetch(lab, "/scores", field), "Ada");

    ASSERT_HOLDS(caller_fetch(lab, "/api/playing", ""), "HTTP/1.1 401");
    ASSERT_HOLDS(caller_fetch(lab, "/api/x/../%70laying", ""), "need_invite");
    const char *board = caller_fetch(lab, "/scores", "");
    ck_assert(!strstr(board, "Ada") && !strstr(board, "online"));
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--rotate"), 0);
    ASSERT_HOLDS(caller_fetch(lab, path, ""), "need_invite");
    peer_close(ada);
    lab_close(lab);
}

START_TEST(bad_requests_are_refused)
{
    struct buf huge = {0};
    buf_format(&huge, "GET /%020000d HTTP/1.1\r\n\r\n", 0);
    const struct {
        const char *request;
        int status;
    } cases[] = {
        {huge.bytes, 431},
        {"GET\r\n\r\n", 400},
        {"GET / HTTP/2.0\r\n\r\n", 400},
        {"GET /a\rb HTTP/1.1\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost : x\r\n\r\n", 400},
        {"CONNECT localhost:1 HTTP/1.1\r\n\r\n", 400},
        {"POST / HTTP/1.1\r\nContent-Length: 999999\r\n\r\nx", 405},
        {"GET /play HTTP/1.1\r\n\r\n", 400},
    };
    struct lab *lab = arena_open();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct caller *caller = caller_connect(lab, false);
        caller_write(caller, cases[i].request, strlen(cases[i].request));
        ck_assert_msg(caller_read_response(caller, true) == cases[i].status, "%zu gave %d", i,
                      caller->status);
        ck_assert(caller_is_hung_up_on(caller));
        caller_close(caller);
    }
    buf_free(&huge);
    lab_close(lab);
}

START_TEST(browsers_and_ssh_can_be_turned_off)
{
    struct lab *lab = lab_open();
    lab_write(lab, "server.json", "{'browser': false, 'ssh': 'off'}");
    LAB_START(lab, "--config", "server.json");
    ASSERT_HOLDS(caller_fetch(lab, "/", ""), "turned browsers off");
    struct caller *page = caller_connect(lab, false);
    struct caller *terminal = caller_connect(lab, false);
    ck_assert_int_eq(caller_upgrade(page, "/play", ""), 404);
    ck_assert_int_eq(caller_upgrade(terminal, "/tunnel", ""), 101);
    caller_close(page);
    caller_close(terminal);
    ck_assert_int_eq(LAB_ADMIN(lab, "invite", "--ssh"), 1);
    ASSERT_HOLDS(lab->output.bytes, "--ssh off");
    lab_close(lab);
}

START_TEST(a_local_game_speaks_only_to_terminals)
{
    static const char *const openings[] = {"GET / HTTP/1.1\r\n\r\n", "SSH-2.0-x\r\n"};
    struct lab *lab = lab_open();
    LAB_START(lab, "--local");
    struct peer *ada = peer_login(lab, "Ada");
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        struct caller *caller = caller_connect(lab, false);
        caller_write(caller, openings[i], strlen(openings[i]));
        ck_assert(caller_is_hung_up_on(caller));
        caller_close(caller);
    }
    lab_close(lab);
    peer_close(ada);
}

TEST_MAIN(the_board_is_at_scores_and_its_links_stay_there, who_is_playing_needs_the_invite,
          bad_requests_are_refused, browsers_and_ssh_can_be_turned_off,
          a_local_game_speaks_only_to_terminals)
