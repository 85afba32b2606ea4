#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/proto/reply.h"
#include "tests/store/disk.h"
#include "tests/support/suite.h"
#include "tests/web/show.h"

struct visitor {
    struct show show;
    struct buf response;
};

static struct visitor arrive(bool rate_limits)
{
    ck_assert(signal(SIGPIPE, SIG_IGN) != SIG_ERR);
    disk_install();
    return (struct visitor){.show = show_open(rate_limits)};
}

static void depart(struct visitor *visitor)
{
    buf_free(&visitor->response);
    show_close(&visitor->show);
}

static int dial(const struct visitor *visitor)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", web_port(visitor->show.web), &address);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(connection, (struct sockaddr *)&address, sizeof address), 0);
    return connection;
}

/* Returns all that comes back before the server closes. */
static const char *send_raw(struct visitor *visitor, const char *request)
{
    int connection = dial(visitor);
    ck_assert_int_ge(write(connection, request, strlen(request)), 0);
    buf_free(&visitor->response);
    char piece[4096];
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
               sizeof(struct timeval));
    ssize_t size;
    while ((size = read(connection, piece, sizeof piece)) > 0)
        buf_add(&visitor->response, piece, (size_t)size);
    ck_assert_msg(size == 0 || errno != EAGAIN, "left hanging: %.60s", request);
    close(connection);
    return buf_text(&visitor->response);
}

static const char *ask(struct visitor *visitor, const char *method, const char *path)
{
    struct buf request = {0};
    buf_format(&request, "%s %s HTTP/1.1\r\nHost: localhost\r\n\r\n", method, path);
    const char *response = send_raw(visitor, request.bytes);
    buf_free(&request);
    return response;
}

static const char *body_of(const char *response)
{
    ASSERT_HOLDS(response, "\r\n\r\n");
    return strstr(response, "\r\n\r\n") + 4;
}

START_TEST(each_address_gets_its_status_and_its_words)
{
    static const char *const cases[][3] = {
        {"/", " 200", "1–15 of 18"},
        {"/?best=1&limit=2&offset=2", " 200", "href=\"/?best=1&amp;limit=2&amp;offset=4\""},
        {"/?board=imported&player=&party=", " 200", "No scores yet"},
        {"/", " 200", "The newest 2 of 55 runs"},
        {"/", " 200", "mischief --daily"},
        {"/", " 200", "<option value=\"mend\">Mender</option>"},
        {"/?kit=Zapper", " 200", "<option value=\"zap\" selected>"},
        {"/?season=1", " 200", "Old Age"},
        {"/?cuts=3", " 200", "Budget Cuts 3"},
        {"/?search=twenty", " 200", "<td class=\"rank\"><span>6</span>"},
        {"/?search=o%E2%80%99hara", " 200", "Zoë"},
        {"/?board=daily", " 200", "Today’s tower"},
        {"/?board=daily&day=2024-10-04", " 200", "Mary Ann</bdi></a>, with 970 XP"},
        {"/?board=league", " 200", "The Annexe"},
        {"/players/Bob?limit=2&offset=2", " 200", "href=\"/players/Bob?limit=2&amp;offset=4\""},
        {"/players/mary", " 404", "href=\"/players/Mary%20Ann\""},
        {"/players/Zo%C3%A", " 400", "cut short"},
        {"/?search=a%0Ab", " 400", "garbled"},
        {"/?search=Zo%C3", " 400", "cut short"},
        {"/api/scores?player=Zo%", " 400", "{\"code\":\"bad_query\""},
        {"/scores/1", " 200", "</strong> on floor 7"},
        {"/api/scores?offset=x", " 400", "from 0 up"},
        {"/api/scores?offset=99999999999999999999999", " 400", "a smaller number"},
        {"/api/scores?limit=x", " 400", "from 1 to 1000"},
        {"/?offset=99", " 200", "ends before this page"},
        {"/?board=nope", " 400", "no such board"},
        {"/players/zo%C3%AB%20o'hara", " 200", "<h1>Zoë O&#39;Hara</h1>"},
        {"/players/Nobody", " 404", "Nobody here"},
        {"/players/%FF%FE", " 404", "Nobody here"},
        {"/scores/1", " 200", "<span class=\"thing ink-red\">M</span>"},
        {"/scores/1", " 200", "mischief replay 1"},
        {"/scores/2", " 200", "private"},
        {"/scores/3", " 200", "until it closes"},
        {"/scores/999", " 404", "no score"},
        {"/scores/1x", " 404", "no such page"},
        {"/scores/99999999999999999999", " 404", "no such page"},
        {"/../mischief.db", " 404", "no such page"},
        {"/healthz", " 200", "ok"},
        {"/style.css?v=1", " 200", "prefers-color-scheme"},
        {"/api/scores?player=Zo%C3%AB+O'Hara&best=true", " 200", "{\"total\":1,"},
        {"/api/scores?limit=1001", " 400", "{\"code\":\"bad_query\""},
        {"/api/scores?limit=0", " 400", "limit"},
        {"/api/scores?offset=-1", " 400", "offset"},
        {"/api/scores?best=perhaps", " 400", "best"},
        {"/api/scores/1", " 200", "{\"turn\":980,\"text\":\"Revived 山田.\"}"},
        {"/api/players/Ada", " 200", "\"games\":6"},
        {"/api/playing", " 200", "Ada, Bob"},
        {"/api/other", " 404", "{\"code\":\"not_found\""},
    };
    struct visitor visitor = arrive(false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *response = ask(&visitor, "GET", cases[i][0]);
        ck_assert_msg(strstr(response, cases[i][1]) == response + strlen("HTTP/1.1") &&
                          strstr(body_of(response), cases[i][2]),
                      "%s gave %.900s", cases[i][0], response);
        ASSERT_HOLDS(response, " GMT\r\n");
        ASSERT_HOLDS(response, "content-security-policy: default-src 'none'");
        ck_assert(!strstr(response, "allow-origin: *") == !strstr(cases[i][0], "/api/"));
        ck_assert_ptr_null(strstr(response, "Hermit"));
        ck_assert_ptr_null(strstr(response, "mouse&lt;/b&gt; bites"));
    }
    depart(&visitor);
}

START_TEST(the_api_gives_the_rows_that_the_game_gets_however_many)
{
    struct visitor visitor = arrive(false);
    archive_sql(visitor.show.archive,
                "WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200)"
                " INSERT INTO scores (board, player, place, datetime, won, xp, kills, floor,"
                " killed_by) SELECT 'global', 1, 0, i, 0, 0, 0, 0, 'Bug' FROM n");
    struct score_page page = {0};
    store_read_scores(visitor.show.archive->reader,
                      &(struct score_query){.player = "Ada", .limit = 1000, .offset = 1}, &page);
    ck_assert_uint_eq(page.rows.count, 1000);
    struct buf expected = {0};
    reply_write_score_page(&expected, &page);
    const char *response = ask(&visitor, "GET", "/api/scores?player=ada&limit=1000&offset=1");
    ck_assert(str_equal(body_of(response), expected.bytes));
    response = send_raw(&visitor, "GET /api/scores?player=ada&limit=1000&offset=1 HTTP/1.1\r\n"
                                  "Connection: Upgrade\r\nUpgrade: h2c\r\n\r\n");
    ck_assert(str_equal(body_of(response), expected.bytes));
    buf_free(&expected);
    score_page_free(&page);
    depart(&visitor);
}

START_TEST(text_never_becomes_markup)
{
    static const char *const paths[] = {"/?board=custom", "/scores/4", "/players/Bob",
                                        "/?kit=%22%3E%3Cimg+src=x%3E", "/?limit=%3Cimg+src=x%3E"};
    struct visitor visitor = arrive(false);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *response = ask(&visitor, "GET", paths[i]);
        ck_assert_msg(strstr(response, "&lt;img src") && !strstr(response, "<img src=x") &&
                          !strstr(response, "<b>"),
                      "%s", paths[i]);
    }
    depart(&visitor);
}

START_TEST(it_is_read_only_and_survives_nonsense)
{
    struct visitor visitor = arrive(false);
    ck_assert_str_eq(body_of(ask(&visitor, "HEAD", "/")), "");
    ASSERT_HOLDS(send_raw(&visitor, "HEAD /scores/1 HTTP/1.1\r\nConnection: Upgrade\r\n"
                                    "Upgrade: h2c\r\n\r\n"),
                 "HTTP/1.1 200 OK");
    ASSERT_HOLDS(ask(&visitor, "OPTIONS", "/api/scores"), "access-control-allow-origin: *");
    ck_assert_ptr_nonnull(strstr(ask(&visitor, "DELETE", "/scores/1"), " 405"));
    ck_assert_ptr_nonnull(strstr(
        send_raw(&visitor, "POST /api/scores HTTP/1.1\r\nContent-Length: 999999999\r\n\r\nx"),
        " 405"));

    struct buf huge = {0};
    buf_format(&huge, "GET /%020000d HTTP/1.1\r\n\r\n", 0);
    const char *const nonsense[] = {
        huge.bytes,
        "\x16\x03\x01\x02\x01 not HTTP at all\r\n\r\n",
        "GET /%zz HTTP/1.1\r\n\r\n",
        "CONNECT localhost HTTP/1.1\r\n\r\n",
        "GET /players/%00 HTTP/1.1\r\n\r\n",
        ("GET /play HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")};
    for (size_t i = 0; i < COUNT_OF(nonsense); i++) {
        const char *response = send_raw(&visitor, nonsense[i]);
        ck_assert_msg(!*response || response[strlen("HTTP/1.1 ")] == '4', "%zu: %.99s", i,
                      response);
    }
    buf_free(&huge);
    ck_assert_str_eq(body_of(ask(&visitor, "GET", "/healthz")), "ok\n");
    depart(&visitor);
}

START_TEST(one_address_gets_only_so_many_connections_and_requests)
{
    struct visitor visitor = arrive(true);
    int idle[64];
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        idle[i] = dial(&visitor);
    ck_assert_ptr_nonnull(strstr(send_raw(&visitor, ""), " 503"));
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        close(idle[i]);
    int served = 0;
    while (!strstr(ask(&visitor, "GET", "/api/playing"), "too_fast"))
        served += strstr(buf_text(&visitor.response), " 200") != NULL;
    ck_assert_int_ge(served, 200);
    depart(&visitor);
}

START_TEST(a_busy_port_is_named)
{
    struct visitor visitor = arrive(false);
    struct failure failure;
    struct web_options options = {.address = "127.0.0.1", .port = web_port(visitor.show.web)};
    ck_assert_ptr_null(web_start(visitor.show.archive->store, &options, &failure));
    ASSERT_HOLDS(failure.text, "already in use");
    depart(&visitor);
}

TEST_MAIN(each_address_gets_its_status_and_its_words,
          the_api_gives_the_rows_that_the_game_gets_however_many, text_never_becomes_markup,
          it_is_read_only_and_survives_nonsense,
          one_address_gets_only_so_many_connections_and_requests, a_busy_port_is_named)
