/* The game's page and its files. */
#include <zlib.h>

#include "common/base/str.h"
#include "tests/gateway/rig.h"

#define INDEX "<!doctype html><title>The game</title>"

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16, LARGE_BYTES = 12 << 20 };

static const struct embedded_file files[] = {
    {"core.wasm", "\0asm", 4}, {"index.html", INDEX, sizeof INDEX - 1}, {"main.js", "f()", 3}, {0}};

START_TEST(the_page_and_its_files_share_a_connection)
{
    struct rig rig;
    rig_open(&rig, files);
    for (int https = 0; https <= 1; https++) {
        struct caller *caller = caller_connect(rig.lab, https);
        ck_assert_int_eq(caller_get(caller, "/?replay=3", "Host: example.org:7313\r\n"), 200);
        ck_assert_str_eq(caller->body.bytes, INDEX);
        ASSERT_HOLDS(caller->head.bytes, "content-security-policy: default-src 'none';");
        ASSERT_HOLDS(caller->head.bytes, https ? "connect-src 'self' wss://example.org:7313\r\n"
                                               : "connect-src 'self' ws://example.org:7313\r\n");
        ck_assert_int_eq(caller_get(caller, "/", "Host: a; script-src *\r\n"), 200);
        ASSERT_HOLDS(caller->head.bytes, "connect-src 'self'\r\n");

        ck_assert_int_eq(caller_get(caller, "/client/core.wasm", ""), 200);
        ASSERT_HOLDS(caller->head.bytes, "content-type: application/wasm\r\n");
        ck_assert_mem_eq(caller->body.bytes, "\0asm", 4);
        static const char head[] = "HEAD /client/main.js HTTP/1.1\r\n\r\n";
        caller_write(caller, head, strlen(head));
        ck_assert_int_eq(caller_read_response(caller, false), 200);
        ASSERT_HOLDS(caller->head.bytes, "text/javascript; charset=utf-8\r\ncontent-length: 3\r\n");
        ck_assert_int_eq(caller_get(caller, "/client/../mischief.db", ""), 404);
        ck_assert(caller_is_hung_up_on(caller));
        caller_close(caller);
    }
    ASSERT_HOLDS(caller_fetch(rig.lab, "/scores", ""), "href=\"/\">Play<");
    rig_close(&rig);
}

START_TEST(a_file_is_compressed_and_revalidated)
{
    struct rig rig;
    rig_open(&rig, files);
    struct caller *caller = caller_connect(rig.lab, false);
    caller_get(caller, "/", "Accept-Encoding: br, gzip;q=0\r\n");
    ck_assert_str_eq(caller->body.bytes, INDEX);
    caller_get(caller, "/", "Accept-Encoding: deflate, gzip;q=0.5\r\n");
    ASSERT_HOLDS(caller->head.bytes, "content-encoding: gzip\r\n");
    char plain[sizeof INDEX] = "";
    z_stream stream = {.next_in = (Bytef *)caller->body.bytes,
                       .avail_in = caller->body.size,
                       .next_out = (Bytef *)plain,
                       .avail_out = sizeof plain};
    inflateInit2(&stream, GZIP_WINDOW_BITS);
    ck_assert_int_eq(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    ck_assert_str_eq(plain, INDEX);

    ASSERT_HOLDS(caller->head.bytes, "cache-control: no-cache\r\n");
    const char *tag = strstr(caller->head.bytes, "etag: ") + strlen("etag: ");
    char field[LINE_BYTES];
    STR_FORMAT(field, "If-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag);
    ck_assert_int_eq(caller_get(caller, "/", field), 304);
    ck_assert_int_eq(caller_get(caller, "/client/main.js", field), 200);
    caller_close(caller);
    rig_close(&rig);
}

START_TEST(a_slow_reader_gets_all_of_a_file_and_delays_nobody)
{
    char *large = mem_alloc(1, LARGE_BYTES);
    const struct embedded_file large_files[] = {{"large", large, LARGE_BYTES}, {0}};
    struct rig rig;
    rig_open(&rig, large_files);
    struct caller *slow = caller_connect(rig.lab, false);
    static const char request[] = "GET /client/large HTTP/1.0\r\n\r\n";
    caller_write(slow, request, strlen(request));
    ck_assert_str_eq(peer_try_hello(rig.lab, "Ada", "Ada", rig.lab->invite), "welcome");
    ck_assert_int_eq(caller_read_response(slow, true), 200);
    ck_assert_uint_eq(slow->body.size, LARGE_BYTES);
    ck_assert(caller_is_hung_up_on(slow));
    caller_close(slow);
    rig_close(&rig);
    free(large);
}

START_TEST(a_build_without_the_client_says_so)
{
    static const struct embedded_file none[] = {{0}};
    struct rig rig;
    rig_open(&rig, none);
    ASSERT_HOLDS(lab_log(rig.lab), "without the browser client");
    const char *response = caller_fetch(rig.lab, "/", "");
    ASSERT_HOLDS(response, "HTTP/1.1 503");
    ASSERT_HOLDS(response, "install clang");
    /* The link leads to how to play from a terminal, and not to a game that is not there. */
    ASSERT_HOLDS(caller_fetch(rig.lab, "/scores", ""), "#play\">Play<");
    rig_close(&rig);
}

START_TEST(plain_http_from_the_internet_gets_the_https_link)
{
    static const char far[] = "Host: example.org:7313\r\nX-Forwarded-For: 203.0.113.9\r\n"
                              "X-Forwarded-Proto: http\r\n";
    struct rig rig;
    rig_open(&rig, files);
    /* Only on the tunnel's port do those fields count. */
    ASSERT_HOLDS(caller_fetch(rig.lab, "/", far), INDEX);
    rig.lab->address.port = rig.tunnel_port;
    const char *response = caller_fetch(rig.lab, "/", far);
    ASSERT_HOLDS(response, "HTTP/1.1 403");
    ASSERT_HOLDS(response, "href=\"https://example.org:7313/\"");
    ck_assert_ptr_null(strstr(response, "location:"));
    ASSERT_HOLDS(caller_fetch(rig.lab, "/scores", far), "HTTP/1.1 200");

    struct caller *caller = caller_connect(rig.lab, false);
    ASSERT_HOLDS(caller_hello(caller, far, "Ada", code_of(rig.lab)), "'insecure'");
    ck_assert(!caller_receive(caller));
    caller_close(caller);

    static const char *const private[] = {
        "X-Forwarded-For: 203.0.113.9\r\nX-Forwarded-Proto: https\r\n",
        "X-Forwarded-For: 192.168.1.7\r\nX-Forwarded-Proto: http\r\n",
        "X-Forwarded-For: 100.101.102.103\r\nX-Forwarded-Proto: http\r\n",
        "X-Forwarded-For: ::ffff:10.0.0.1\r\nX-Forwarded-Proto: http\r\n"};
    for (size_t i = 0; i < COUNT_OF(private); i++)
        ASSERT_HOLDS(caller_fetch(rig.lab, "/", private[i]), INDEX);
    rig_close(&rig);
}

TEST_MAIN(the_page_and_its_files_share_a_connection, a_file_is_compressed_and_revalidated,
          a_slow_reader_gets_all_of_a_file_and_delays_nobody, a_build_without_the_client_says_so,
          plain_http_from_the_internet_gets_the_https_link)
