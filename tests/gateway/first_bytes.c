/* Telling the protocols of the game's port apart. */
#include <fnmatch.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/gateway/rig.h"

enum { RECORD_HEADER_BYTES = 5 };

static const struct embedded_file no_files[] = {{0}};

/* A real ClientHello. `alpn` may be empty. */
static struct buf client_hello(const char *alpn)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    if (*alpn)
        SSL_CTX_set_alpn_protos(context, (const uint8_t *)alpn, strlen(alpn));
    SSL *tls = SSL_new(context);
    SSL_set_bio(tls, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    SSL_set_tlsext_host_name(tls, "example.org");
    SSL_connect(tls);
    char *bytes;
    size_t size = (size_t)BIO_get_mem_data(SSL_get_wbio(tls), &bytes);
    struct buf hello = {0};
    buf_add(&hello, bytes, size);
    SSL_free(tls);
    SSL_CTX_free(context);
    return hello;
}

/* The same message in records of seven bytes. */
static struct buf in_small_records(const struct buf *hello)
{
    struct buf records = {0};
    for (size_t at = RECORD_HEADER_BYTES; at < hello->size; at += 7) {
        size_t size = hello->size - at < 7 ? hello->size - at : 7;
        buf_add(&records, (char[]){22, 3, 1, 0, (char)size}, RECORD_HEADER_BYTES);
        buf_add(&records, hello->bytes + at, size);
    }
    return records;
}

static void check_decided_only_when_whole(struct buf *bytes, enum protocol protocol)
{
    size_t size = 0;
    while (size < bytes->size && first_bytes_protocol(bytes->bytes, size) == PROTOCOL_UNDECIDED)
        size++;
    ck_assert_uint_eq(size, bytes->size);
    ck_assert_int_eq(first_bytes_protocol(bytes->bytes, size), protocol);
    buf_free(bytes);
}

START_TEST(only_a_hello_that_offers_http_is_https)
{
    static const struct {
        const char *alpn;
        enum protocol protocol;
    } cases[] = {{"", PROTOCOL_GAME},
                 {"\x08mischief", PROTOCOL_GAME},
                 {"\x08http/1.1", PROTOCOL_HTTPS},
                 {"\x02h2\x08http/1.1", PROTOCOL_HTTPS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf hello = client_hello(cases[i].alpn);
        struct buf records = in_small_records(&hello);
        check_decided_only_when_whole(&hello, cases[i].protocol);
        check_decided_only_when_whole(&records, cases[i].protocol);
    }
}

START_TEST(text_is_told_by_its_first_letters)
{
    static const struct {
        const char *text;
        enum protocol protocol;
    } cases[] = {{"G", PROTOCOL_HTTP},       {"SSH", PROTOCOL_UNDECIDED}, {"SSH-", PROTOCOL_SSH},
                 {"SEARCH ", PROTOCOL_HTTP}, {"{\"t\":", PROTOCOL_GAME},  {"", PROTOCOL_UNDECIDED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_int_eq(first_bytes_protocol(cases[i].text, strlen(cases[i].text)),
                         cases[i].protocol);
}

START_TEST(a_hello_that_never_ends_is_left_to_tls)
{
    char bytes[FIRST_BYTES_MAX] = "\x16\x03\x01\xff\xff\x01\xff\xff\xff";
    ck_assert_int_eq(first_bytes_protocol(bytes, sizeof bytes - 1), PROTOCOL_UNDECIDED);
    ck_assert_int_eq(first_bytes_protocol(bytes, sizeof bytes), PROTOCOL_GAME);
}

START_TEST(a_hello_may_come_in_pieces)
{
    struct rig rig;
    rig_open(&rig, no_files);
    struct buf hello = client_hello("\x08http/1.1");
    struct caller *caller = caller_connect(rig.lab, false);
    size_t piece = hello.size / 4 + 1;
    for (size_t at = 0; at < hello.size; at += piece) {
        caller_write(caller, hello.bytes + at, hello.size - at < piece ? hello.size - at : piece);
        /* By the time that it answers this, the server has seen that piece alone. */
        ASSERT_HOLDS(caller_fetch(rig.lab, "/healthz", ""), "ok");
    }
    ck_assert(!caller_is_hung_up_on(caller));
    ck_assert_int_eq(caller->body.bytes[0], 22);
    caller_close(caller);
    buf_free(&hello);
    rig_close(&rig);
}

START_TEST(ssh_is_routed_whether_or_not_it_speaks_first)
{
    static const char *const openings[] = {"SSH-2.0-OpenSSH_9.2\r\n", ""};
    /* A silent socket may be a browser's, which these lines send to a new one. */
    static const char *const patterns[] = {
        RIG_SSH_BANNER,
        "HTTP/1.1 408 Request Timeout\r\nconnection: close\r\ndate: * GMT\r\n\r\n" RIG_SSH_BANNER};
    struct rig rig;
    rig_open(&rig, no_files);
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        struct caller *caller = caller_connect(rig.lab, false);
        caller_write(caller, openings[i], strlen(openings[i]));
        while (!caller_is_hung_up_on(caller))
            continue;
        ck_assert_msg(fnmatch(patterns[i], buf_text(&caller->body), 0) == 0, "%s",
                      buf_text(&caller->body));
        caller_close(caller);
    }
    rig_close(&rig);
}

START_TEST(those_who_never_finish_count_and_are_hung_up_on)
{
    static const char *const openings[] = {"", "SS", "\x16\x03\x01\x02", "GET / HTTP/1.1\r\nHo"};
    struct lab *lab = lab_open();
    LAB_START(lab, "--ssh", "off", "--rate-limits", "on", "--connections-per-address", "4");
    struct caller *callers[COUNT_OF(openings)];
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        callers[i] = caller_connect(lab, false);
        caller_write(callers[i], openings[i], strlen(openings[i]));
    }
    ASSERT_HOLDS(caller_fetch(lab, "/healthz", ""), "no room for another connection");
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", lab->invite), "too_many");
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        ck_assert(caller_is_hung_up_on(callers[i]));
        caller_close(callers[i]);
    }
    ck_assert_str_eq(peer_try_hello(lab, "Ada", "Ada", lab->invite), "welcome");
    lab_close(lab);
}

START_TEST(the_server_stops_cleanly_among_unfinished_callers)
{
    static const char *const openings[] = {"", "\x16\x03", "GET /"};
    struct lab *lab = arena_open();
    struct caller *callers[COUNT_OF(openings)];
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        callers[i] = caller_connect(lab, false);
        caller_write(callers[i], openings[i], strlen(openings[i]));
    }
    ASSERT_HOLDS(caller_fetch(lab, "/healthz", ""), "ok");
    lab_close(lab);
    for (size_t i = 0; i < COUNT_OF(openings); i++)
        caller_close(callers[i]);
}

TEST_MAIN(only_a_hello_that_offers_http_is_https, text_is_told_by_its_first_letters,
          a_hello_that_never_ends_is_left_to_tls, a_hello_may_come_in_pieces,
          ssh_is_routed_whether_or_not_it_speaks_first,
          those_who_never_finish_count_and_are_hung_up_on,
          the_server_stops_cleanly_among_unfinished_callers)
