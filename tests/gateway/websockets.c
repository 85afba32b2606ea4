/* /play and /tunnel, as connections like any other. */
#include "common/base/str.h"
#include "common/net/identity.h"
#include "tests/gateway/caller.h"

START_TEST(a_websocket_plays_beside_a_terminal)
{
    struct lab *lab = arena_open();
    struct peer *ada = arena_enter(lab, "Ada", NEW_ARENA);
    struct caller *callers[2];
    for (int https = 0; https <= 1; https++) {
        struct caller *caller = callers[https] = caller_connect(lab, https);
        ASSERT_HOLDS(caller_hello(caller, "", https ? "Bob" : "Cy", code_of(lab)), "'welcome'");
        /* Frames and lines need not end together. */
        caller_send(caller, JOIN_ADA "\n{'t':'act','seq':1,");
        caller_send(caller, WAIT "}\n{'t':'say','text':'héllo'}\n");
        caller_expect(caller, "'ack':1");
        ck_assert_str_eq(peer_expect(ada, REPLY_CHAT)->chat.text, "héllo");
    }
    ASSERT_HOLDS(lab_log(lab), "Bob logged in from 127.0.0.1 by WebSocket");
    lab_close(lab);
    for (int https = 0; https <= 1; https++) {
        caller_expect(callers[https], "'shutdown'");
        ck_assert(!caller_receive(callers[https]) && callers[https]->input.is_closed);
        caller_close(callers[https]);
    }
    peer_close(ada);
}

START_TEST(a_frame_may_follow_the_handshake_at_once)
{
    static const char ping[] = "{\"t\":\"ping\"}\n";
    struct lab *lab = arena_open();
    struct caller *caller = caller_connect(lab, false);
    struct buf all = {0};
    buf_add_text(&all,
                 "GET /play HTTP/1.1\nConnection: upgrade\nUpgrade: websocket\n"
                 "Sec-WebSocket-Version: 13\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\n\n");
    websocket_write(&all, WEBSOCKET_CLIENT, WEBSOCKET_TEXT, ping, strlen(ping));
    websocket_write_close(&all, WEBSOCKET_CLIENT);
    caller_write(caller, all.bytes, all.size);
    ck_assert_int_eq(caller_read_response(caller, false), 101);
    caller_expect(caller, "'pong'");
    ck_assert(!caller_receive(caller) && caller->input.is_closed);
    buf_free(&all);
    caller_close(caller);
    lab_close(lab);
}

static int try_upgrade(struct lab *lab, const char *path, const char *fields)
{
    struct caller *caller = caller_connect(lab, false);
    int status = caller_upgrade(caller, path, fields);
    caller_close(caller);
    return status;
}

START_TEST(only_the_servers_own_page_may_open_one)
{
    static const struct {
        const char *fields;
        int status;
    } cases[] = {
        {"Host: 10.0.0.2:7313\r\nOrigin: http://10.0.0.2:7313\r\n", 101},
        {"Host: [::1]:7313\r\nOrigin: http://[::1]:7313\r\n", 101},
        {"Host: attic.local\r\nOrigin: https://attic.local\r\n", 101},
        {"Host: 127.0.0.1:7313\r\nOrigin: https://game.example.org\r\n", 101},
        {"Host: 10.0.0.2:7313\r\nOrigin: http://10.0.0.2:8080\r\n", 403},
        {"Origin: http://game.example.org\r\n", 403},
        {"Origin: https://other.example.org\r\nX-Forwarded-Host: other.example.org\r\n", 403},
        {"Origin: null\r\n", 403},
        /* Another site's name, pointed at this open server's address. */
        {"Host: other.example.org:7313\r\nOrigin: http://other.example.org:7313\r\n", 403},
    };
    struct lab *lab = lab_open();
    LAB_START(lab, "--open", "--public-address", "https://game.example.org");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(try_upgrade(lab, "/play", cases[i].fields) == cases[i].status, "%s",
                      cases[i].fields);
    ck_assert_int_eq(try_upgrade(lab, "/tunnel", cases[0].fields), 403);
    lab_close(lab);
}

/* Carries what the inner TLS has to say, and then the answer. */
static void pump(struct caller *caller, SSL *tls)
{
    char *bytes;
    size_t size = (size_t)BIO_get_mem_data(SSL_get_wbio(tls), &bytes);
    struct buf frame = {0};
    websocket_write(&frame, WEBSOCKET_CLIENT, WEBSOCKET_BINARY, size ? bytes : "", size);
    BIO_reset(SSL_get_wbio(tls));
    caller_write(caller, frame.bytes, frame.size);
    buf_free(&frame);
    ck_assert(caller_receive(caller));
    BIO_write(SSL_get_rbio(tls), caller->input.data.bytes, (int)caller->input.data.size);
    buf_free(&caller->input.data);
}

START_TEST(the_tunnel_carries_the_games_own_tls)
{
    static const char ping[] = "{\"t\":\"ping\"}\n";
    struct lab *lab = arena_open();
    struct invite invite;
    ck_assert(invite_parse(lab->invite, &invite, NULL));
    struct caller *caller = caller_connect(lab, true);
    ck_assert_int_eq(caller_upgrade(caller, "/tunnel", ""), 101);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL *tls = SSL_new(context);
    SSL_set_bio(tls, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    while (SSL_connect(tls) != 1)
        pump(caller, tls);
    struct digest fingerprint = identity_fingerprint(SSL_get0_peer_certificate(tls));
    ck_assert_mem_eq(&fingerprint, &invite.code.fingerprint, sizeof fingerprint);
    SSL_write(tls, ping, strlen(ping));
    char answer[LINE_BYTES] = "";
    while (SSL_read(tls, answer, sizeof answer - 1) <= 0)
        pump(caller, tls);
    ASSERT_HOLDS(answer, "pong");
    SSL_free(tls);
    SSL_CTX_free(context);
    caller_close(caller);
    lab_close(lab);
}

START_TEST(behind_a_trusted_proxy_each_guest_has_their_own_limits)
{
    static const struct {
        const char *name;
        const char *fields;
        const char *answer;
    } guests[] = {
        {"Ada", "X-Forwarded-For: 203.0.113.1\r\n", "'welcome'"},
        {"Bob", "X-Forwarded-For: 203.0.113.1, 203.0.113.2\r\n", "'welcome'"},
        {"Cy", "X-Forwarded-For: 203.0.113.1\r\nX-Forwarded-For: [2001:db8::1]:99\r\n",
         "'welcome'"},
        {"Di", "X-Forwarded-For: 203.0.113.7, 203.0.113.1\r\n", "'too_many'"},
    };
    struct lab *lab = lab_open();
    LAB_START(lab, "--rate-limits", "on", "--connections-per-address", "1", "--trusted-proxy",
              "127.0.0.0/8");
    struct caller *callers[COUNT_OF(guests)];
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        callers[i] = caller_connect(lab, false);
        ASSERT_HOLDS(caller_hello(callers[i], guests[i].fields, guests[i].name, code_of(lab)),
                     guests[i].answer);
    }
    ASSERT_HOLDS(caller_fetch(lab, "/healthz", guests[0].fields), "no room");
    ASSERT_HOLDS(caller_fetch(lab, "/healthz", "X-Forwarded-For: 203.0.113.9\r\n"), "ok");
    ASSERT_HOLDS(lab_log(lab), "Bob logged in from 203.0.113.2 ");
    ASSERT_HOLDS(lab_log(lab), "Cy logged in from 2001:db8::1 ");
    for (size_t i = 0; i < COUNT_OF(guests); i++)
        caller_close(callers[i]);
    lab_close(lab);
}

START_TEST(nobody_else_can_name_an_address)
{
    struct lab *lab = lab_open();
    LAB_START(lab, "--trusted-proxy", "10.0.0.1");
    struct caller *caller = caller_connect(lab, false);
    caller_hello(caller, "X-Forwarded-For: 203.0.113.1\r\n", "Ada", code_of(lab));
    ASSERT_HOLDS(lab_log(lab), "Ada logged in from 127.0.0.1 ");
    caller_close(caller);
    ck_assert_int_eq(LAB_RUN(lab, "--trusted-proxy", "proxy.example.org"), 2);
    ASSERT_HOLDS(lab->output.bytes, "an address in numbers");
    lab_close(lab);
}

START_TEST(a_websocket_has_the_bounds_of_any_connection)
{
    struct lab *lab = arena_open();
    struct caller *endless = caller_connect(lab, false);
    caller_hello(endless, "", "Ada", code_of(lab));
    /* The start of a frame of an exabyte, under a mask of zeros. */
    caller_write(endless, "\x81\xff\x10\0\0\0\0\0\0\0\0\0\0\0", 14);
    char filler[8192];
    caller_write(endless, memset(filler, 'x', sizeof filler), sizeof filler);
    caller_expect(endless, "too_long");

    struct caller *unmasked = caller_connect(lab, false);
    caller_hello(unmasked, "", "Bob", code_of(lab));
    caller_write(unmasked, "\x81\x01\n", 3);
    while (caller_receive(unmasked))
        continue;

    struct caller *deaf = caller_connect(lab, false);
    caller_hello(deaf, "", "Cy", code_of(lab));
    caller_send(deaf, NEW_ARENA "\n");
    struct buf syncs = {0};
    for (int i = 0; i < 1000; i++)
        buf_add_text(&syncs, "{'t':'sync'}\n");
    while (!strstr(lab_log(lab), "Cy's connection broke: it does not read"))
        caller_send(deaf, syncs.bytes);
    ASSERT_HOLDS(lab_log(lab), "Bob's connection broke: a wrongly masked WebSocket frame");
    buf_free(&syncs);
    caller_close(deaf);
    caller_close(unmasked);
    caller_close(endless);
    lab_close(lab);
}

TEST_MAIN(a_websocket_plays_beside_a_terminal, a_frame_may_follow_the_handshake_at_once,
          only_the_servers_own_page_may_open_one, the_tunnel_carries_the_games_own_tls,
          behind_a_trusted_proxy_each_guest_has_their_own_limits, nobody_else_can_name_an_address,
          a_websocket_has_the_bounds_of_any_connection)
