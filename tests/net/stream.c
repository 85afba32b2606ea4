#include "common/net/stream.h"

#include <unistd.h>

#include "common/base/buf.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "tests/net/loopback.h"
#include "tests/support/suite.h"

enum { LINE_LIMIT = 1000, QUEUE_LIMIT = 1 << 20, LINES_PER_TURN = 8 };

struct end {
    struct stream *stream;
    bool ready;
    bool pause_at_each_line;
    struct buf heard; /* Each line and a '|'; a '!' for one that was too long. */
    int lines;
    bool ended;
    enum stream_end how;
};

struct pair {
    uv_loop_t loop;
    uv_tcp_t listener;
    struct sockaddr_in address;
    struct net *server_net;
    struct net *client_net;
    struct transport *accepted;
    struct end server;
    struct end client;
};

static void on_ready(void *owner)
{
    ((struct end *)owner)->ready = true;
}

static void on_line(void *owner, char *line, size_t size)
{
    struct end *end = owner;
    buf_add(&end->heard, line, size);
    buf_add_char(&end->heard, '|');
    end->lines++;
    if (end->pause_at_each_line)
        stream_pause(end->stream);
}

static void on_too_long(void *owner)
{
    buf_add_char(&((struct end *)owner)->heard, '!');
}

static void on_ended(void *owner, enum stream_end how, const char *why)
{
    struct end *end = owner;
    ck_assert(*why && !end->ended);
    end->stream = NULL;
    end->ended = true;
    end->how = how;
}

static const struct stream_kind kind = {LINE_LIMIT,  QUEUE_LIMIT, on_ready,      on_line,
                                        on_too_long, on_ended,    LINES_PER_TURN};

static void on_connection(uv_stream_t *listener, int status)
{
    ck_assert_int_eq(status, 0);
    struct pair *pair = CONTAINER_OF(listener, struct pair, listener);
    pair->accepted = loopback_accept(pair->server_net, listener);
    pair->server.stream = stream_open(pair->server_net, pair->accepted, &kind, &pair->server);
}

static void pair_listen(struct pair *pair)
{
    *pair = (struct pair){0};
    uv_loop_init(&pair->loop);
    pair->address = loopback_listen(&pair->loop, &pair->listener, on_connection);
    pair->server_net = loopback_server_net(&pair->loop);
    pair->client_net = net_new_client(&pair->loop, NULL);
}

static void connect_client(struct pair *pair, const struct sockaddr_in *to)
{
    struct net *net = pair->client_net;
    struct transport *tls = tls_wrap(net, socket_connect(net, (const struct sockaddr *)to));
    pair->client.stream = stream_open(net, tls, &kind, &pair->client);
}

static void pair_connect(struct pair *pair)
{
    pair_listen(pair);
    connect_client(pair, &pair->address);
    RUN_UNTIL(&pair->loop, pair->client.ready && pair->server.ready);
}

static void end_free(struct end *end)
{
    if (end->stream)
        stream_close(end->stream);
    buf_free(&end->heard);
}

static void pair_free(struct pair *pair)
{
    end_free(&pair->server);
    end_free(&pair->client);
    net_close(pair->server_net);
    net_close(pair->client_net);
    uv_close((uv_handle_t *)&pair->listener, NULL);
    loopback_finish(&pair->loop);
}

static void say(struct end *end, const char *text)
{
    stream_send(end->stream, text, strlen(text));
}

static void say_long_line(struct end *end, int length)
{
    struct buf line = {0};
    buf_format(&line, "%*s\n", length, "");
    say(end, line.bytes);
    buf_free(&line);
}

START_TEST(lines_arrive_whole_from_the_server_with_that_fingerprint)
{
    struct pair pair;
    pair_connect(&pair);
    struct digest seen = stream_fingerprint(pair.client.stream);
    struct digest own = net_fingerprint(pair.server_net);
    ck_assert_mem_eq(&seen, &own, sizeof own);

    say(&pair.client, "one\n\ntw");
    RUN_UNTIL(&pair.loop, pair.server.lines == 2);
    say(&pair.client, "o\n");
    say_long_line(&pair.client, LINE_LIMIT + 1);
    say_long_line(&pair.client, 100 * LINE_LIMIT);
    say(&pair.client, "three\n");
    RUN_UNTIL(&pair.loop, pair.server.lines == 4);
    ck_assert_str_eq(pair.server.heard.bytes, "one||two|!!three|");
    say_long_line(&pair.client, LINE_LIMIT);
    RUN_UNTIL(&pair.loop, pair.server.lines == 5);
    pair_free(&pair);
}

START_TEST(a_pause_holds_lines_and_the_hang_up_behind_them)
{
    struct pair pair;
    pair_connect(&pair);
    pair.server.pause_at_each_line = true;
    say(&pair.client, "a\nb\nc\n");
    stream_close(pair.client.stream);
    pair.client.stream = NULL;
    for (int line = 1; line <= 3; line++) {
        RUN_UNTIL(&pair.loop, pair.server.lines >= line);
        loopback_turn(&pair.loop);
        ck_assert(pair.server.lines == line && !pair.server.ended);
        stream_resume(pair.server.stream);
    }
    RUN_UNTIL(&pair.loop, pair.server.ended);
    ck_assert_int_eq(pair.server.how, STREAM_HUNG_UP);
    pair_free(&pair);
}

START_TEST(a_flood_of_lines_comes_a_few_to_a_turn_and_before_the_hang_up)
{
    enum { LINES = 500 };
    struct pair pair;
    pair_connect(&pair);
    for (int line = 0; line < LINES; line++)
        say(&pair.client, "a\n");
    stream_close(pair.client.stream);
    pair.client.stream = NULL;
    while (!pair.server.ended) {
        int before = pair.server.lines;
        uv_run(&pair.loop, UV_RUN_NOWAIT);
        ck_assert_int_le(pair.server.lines - before, LINES_PER_TURN);
    }
    ck_assert(pair.server.lines == LINES && pair.server.how == STREAM_HUNG_UP);
    pair_free(&pair);
}

START_TEST(a_slow_reader_gets_everything_and_a_deaf_one_is_dropped)
{
    struct pair pair;
    pair_connect(&pair);
    stream_pause(pair.client.stream);
    int sent = 0;
    for (; !pair.accepted->ops->is_backed_up(pair.accepted); sent++)
        say_long_line(&pair.server, LINE_LIMIT);
    for (int more = 0; more < QUEUE_LIMIT / 2; more += LINE_LIMIT, sent++)
        say_long_line(&pair.server, LINE_LIMIT);
    stream_resume(pair.client.stream);
    RUN_UNTIL(&pair.loop, pair.client.lines == sent);

    stream_pause(pair.client.stream);
    for (int queued = 0; !pair.server.ended;) {
        ck_assert_int_lt(queued, 2 * QUEUE_LIMIT);
        for (int i = 0; i < 100; i++)
            say_long_line(&pair.server, LINE_LIMIT);
        queued = pair.accepted->ops->is_backed_up(pair.accepted) ? queued + 100 * LINE_LIMIT : 0;
        loopback_turn(&pair.loop);
    }
    ck_assert_int_eq(pair.server.how, STREAM_OVERFLOWED);
    pair_free(&pair);
}

START_TEST(last_words_reach_a_peer_that_is_still_talking)
{
    struct pair pair;
    pair_connect(&pair);
    stream_pause(pair.server.stream);
    say_long_line(&pair.client, 100 * LINE_LIMIT);
    stream_flush(pair.client.stream);
    say(&pair.server, "bye\n");
    stream_close(pair.server.stream);
    pair.server.stream = NULL;
    RUN_UNTIL(&pair.loop, pair.client.ended);
    ck_assert_str_eq(buf_text(&pair.client.heard), "bye|");
    ck_assert_int_eq(pair.client.how, STREAM_HUNG_UP);
    pair_free(&pair);
}

START_TEST(plain_text_fails_the_handshake)
{
    struct pair pair;
    pair_listen(&pair);
    int plain = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(connect(plain, (struct sockaddr *)&pair.address, sizeof pair.address), 0);
    ck_assert_int_eq(write(plain, "GET / HTTP/1.1\r\n\r\n", 18), 18);
    RUN_UNTIL(&pair.loop, pair.server.ended);
    ck_assert(pair.server.how == STREAM_NOT_TLS && !pair.server.ready);
    close(plain);
    pair_free(&pair);
}

/* Has both ends talk, with more than a read takes, and the client then hang up. */
static void converse(struct pair *pair)
{
    enum { LONG_LINES = 200 };
    say(&pair->client, "early\n");
    RUN_UNTIL(&pair->loop, pair->server.lines == 1);
    ck_assert(pair->client.ready && pair->server.ready);
    for (int line = 0; line < LONG_LINES; line++)
        say_long_line(&pair->server, LINE_LIMIT);
    RUN_UNTIL(&pair->loop, pair->client.lines == LONG_LINES);
    ck_assert_uint_eq(pair->client.heard.size, (size_t)LONG_LINES * (LINE_LIMIT + 1));

    say(&pair->client, "last\n");
    stream_close(pair->client.stream);
    pair->client.stream = NULL;
    RUN_UNTIL(&pair->loop, pair->server.ended);
    ck_assert_str_eq(buf_text(&pair->server.heard), "early|last|");
    ck_assert_int_eq(pair->server.how, STREAM_HUNG_UP);
}

static void open_on(struct end *end, struct net *net, int descriptor, int tls_layers)
{
    struct transport *transport = socket_adopt(net, descriptor);
    for (int layer = 0; layer < tls_layers; layer++)
        transport = tls_wrap(net, transport);
    end->stream = stream_open(net, transport, &kind, end);
}

START_TEST(lines_cross_a_socket_pair_plain_or_in_any_layers_of_tls)
{
    for (int tls_layers = 0; tls_layers <= 2; tls_layers++) {
        struct pair pair;
        pair_listen(&pair);
        int ends[2];
        ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
        open_on(&pair.server, pair.server_net, ends[0], tls_layers);
        open_on(&pair.client, pair.client_net, ends[1], tls_layers);
        RUN_UNTIL(&pair.loop, pair.client.ready);
        if (tls_layers) {
            struct digest seen = stream_fingerprint(pair.client.stream);
            struct digest own = net_fingerprint(pair.server_net);
            ck_assert_mem_eq(&seen, &own, sizeof own);
        }
        converse(&pair);
        pair_free(&pair);
    }
}

START_TEST(a_tcp_socket_is_adopted_after_a_look_at_its_first_byte)
{
    enum { TLS_HANDSHAKE_RECORD = 22 };
    struct pair pair;
    pair_listen(&pair);
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(listen(listener, 1), 0);
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    connect_client(&pair, &address);

    int accepted = accept(listener, NULL, NULL);
    char first = 0;
    RUN_UNTIL(&pair.loop, recv(accepted, &first, 1, MSG_PEEK | MSG_DONTWAIT) == 1);
    ck_assert_int_eq(first, TLS_HANDSHAKE_RECORD);
    open_on(&pair.server, pair.server_net, accepted, 1);
    converse(&pair);
    close(listener);
    pair_free(&pair);
}

TEST_MAIN(lines_arrive_whole_from_the_server_with_that_fingerprint,
          a_pause_holds_lines_and_the_hang_up_behind_them,
          a_flood_of_lines_comes_a_few_to_a_turn_and_before_the_hang_up,
          a_slow_reader_gets_everything_and_a_deaf_one_is_dropped,
          last_words_reach_a_peer_that_is_still_talking, plain_text_fails_the_handshake,
          lines_cross_a_socket_pair_plain_or_in_any_layers_of_tls,
          a_tcp_socket_is_adopted_after_a_look_at_its_first_byte)
