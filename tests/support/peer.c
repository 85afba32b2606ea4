#include "tests/support/peer.h"

#include <arpa/inet.h>
#include <errno.h>
#include <inttypes.h>
#include <netinet/tcp.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "common/base/str.h"
#include "tests/support/suite.h"

enum { PATIENCE_S = 60, READ_BYTES = 16 << 10 };

int peer_socket(const struct lab *lab)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET, .sin_port = htons(lab->address.port)};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6, .sin6_port = ipv4.sin_port};
    bool is_ipv4 = inet_pton(AF_INET, lab->address.host, &ipv4.sin_addr) == 1;
    ck_assert(is_ipv4 || inet_pton(AF_INET6, lab->address.host, &ipv6.sin6_addr) == 1);

    int descriptor = socket(is_ipv4 ? AF_INET : AF_INET6, SOCK_STREAM, 0);
    struct timeval patience = {.tv_sec = PATIENCE_S};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (is_ipv4 ? connect(descriptor, (struct sockaddr *)&ipv4, sizeof ipv4) == 0
                : connect(descriptor, (struct sockaddr *)&ipv6, sizeof ipv6) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

static struct peer *open_peer(const struct lab *lab)
{
    signal(SIGPIPE, SIG_IGN);
    struct peer *peer = mem_alloc(1, sizeof *peer);
    peer->lab = lab;
    peer->socket = peer_socket(lab);
    peer->frames.role = WEBSOCKET_CLIENT;
    return peer;
}

struct peer *peer_connect(const struct lab *lab)
{
    struct peer *peer = open_peer(lab);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set1_groups_list(context, "X25519");
    peer->tls = SSL_new(context);
    SSL_CTX_free(context);
    if (peer->socket >= 0 && SSL_set_fd(peer->tls, peer->socket) && SSL_connect(peer->tls) == 1)
        return peer;
    peer_close(peer);
    return NULL;
}

struct peer *peer_connect_as_browser(const struct lab *lab)
{
    static const char upgrade[] =
        "GET /play HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    struct peer *peer = open_peer(lab);
    send(peer->socket, upgrade, strlen(upgrade), 0);
    for (char byte; read(peer->socket, &byte, 1) == 1;) {
        buf_add_char(&peer->line, byte);
        if (strstr(peer->line.bytes, "\r\n\r\n")) {
            ASSERT_HOLDS(peer->line.bytes, "HTTP/1.1 101 ");
            return peer;
        }
    }
    peer_close(peer);
    return NULL;
}

void peer_close(struct peer *peer)
{
    if (!peer)
        return;
    SSL_free(peer->tls);
    if (peer->socket >= 0)
        close(peer->socket);
    buf_free(&peer->unread);
    buf_free(&peer->line);
    reply_free(&peer->reply);
    view_free(&peer->view);
    free(peer);
}

void peer_write(struct peer *peer, const void *bytes, size_t size)
{
    if (peer->tls) {
        SSL_write(peer->tls, bytes, (int)size);
        return;
    }
    struct buf frame = {0};
    websocket_write(&frame, WEBSOCKET_CLIENT, WEBSOCKET_TEXT, bytes, size);
    send(peer->socket, frame.bytes, frame.size, 0);
    buf_free(&frame);
}

void peer_send(struct peer *peer, const char *format, ...)
{
    struct buf line = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&line, format, args);
    va_end(args);
    buf_add_char(&line, '\n');
    for (char *quote = line.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
    peer_write(peer, line.bytes, line.size);
    buf_free(&line);
}

static void take_frames(struct peer *peer, const char *bytes, size_t size)
{
    struct websocket_input input = {0};
    websocket_read(&peer->frames, bytes, size, &input);
    if (input.fault)
        ck_abort_msg("the server sent a bad frame: %s", input.fault);
    buf_add(&peer->unread, buf_text(&input.data), input.data.size);
    websocket_input_free(&input);
}

static bool read_line(struct peer *peer)
{
    const char *feed;
    while (!(feed = strchr(buf_text(&peer->unread), '\n'))) {
        char bytes[READ_BYTES];
        errno = 0;
        ssize_t size = peer->tls ? SSL_read(peer->tls, bytes, sizeof bytes)
                                 : read(peer->socket, bytes, sizeof bytes);
        if (size <= 0 && errno == EAGAIN)
            ck_abort_msg("the server fell silent after: %.300s", buf_text(&peer->line));
        if (size <= 0 && errno != EINTR)
            return false;
        if (size > 0 && peer->tls)
            buf_add(&peer->unread, bytes, (size_t)size);
        else if (size > 0)
            take_frames(peer, bytes, (size_t)size);
    }
    size_t length = (size_t)(feed - peer->unread.bytes);
    buf_free(&peer->line);
    buf_add(&peer->line, peer->unread.bytes, length);
    buf_drop_front(&peer->unread, length + 1);
    return true;
}

const struct reply *peer_next(struct peer *peer)
{
    if (!read_line(peer))
        return NULL;
    struct reply *reply = &peer->reply;
    reply_free(reply);
    if (!reply_read(peer->line.bytes, peer->line.size, reply, NULL) ||
        (reply->type == REPLY_VIEW && !view_patch(&peer->view, &reply->view)))
        ck_abort_msg("the server sent nonsense: %.300s", peer->line.bytes);
    if (reply->type == REPLY_VIEW && reply->view.has_ack)
        peer->ack = reply->view.ack;
    return reply;
}

const struct reply *peer_expect(struct peer *peer, enum reply_type type)
{
    const struct reply *reply;
    while ((reply = peer_next(peer)) && reply->type != type && reply->type != REPLY_ERROR)
        continue;
    if (!reply || reply->type != type)
        ck_abort_msg("reply %d never came; the last was: %.300s", type, buf_text(&peer->line));
    return &peer->reply;
}

void peer_expect_notice(struct peer *peer, const char *part)
{
    while (!strstr(peer_expect(peer, REPLY_NOTICE)->notice, part))
        continue;
}

void peer_catch_up(struct peer *peer)
{
    peer_send(peer, "{'t':'ping'}");
    peer_expect(peer, REPLY_PONG);
}

const char *peer_refusal(struct peer *peer, const char *request)
{
    peer_send(peer, "%s", request);
    return peer_expect(peer, REPLY_ERROR)->error.code;
}

void peer_enter(struct peer *peer, const char *request)
{
    peer_send(peer, "%s", request);
    while (!peer_expect(peer, REPLY_VIEW)->view.full)
        continue;
}

const struct view_diff *peer_act(struct peer *peer, const char *members)
{
    int64_t seq = peer->ack + 1;
    peer_send(peer, "{'t':'act','seq':%" PRId64 ",%s}", seq, members);
    while (peer->ack != seq)
        peer_expect(peer, REPLY_VIEW);
    return &peer->reply.view;
}

void peer_send_hello(struct peer *peer, const char *name, const char *device, const char *invite)
{
    char key[DIGEST_HEX_BYTES];
    crypto_to_hex(crypto_digest(device, strlen(device)).bytes, DIGEST_BYTES, key);
    peer_send(peer, "{'t':'hello','v':1,'name':'%s','key':'%s','invite':'%s'}", name, key,
              invite ? strrchr(invite, '/') + 1 : "");
}

const char *peer_try_hello(struct lab *lab, const char *name, const char *device,
                           const char *invite)
{
    struct peer *peer = peer_connect(lab);
    ck_assert_ptr_nonnull(peer);
    peer_send_hello(peer, name, device, invite);
    const struct reply *reply = peer_next(peer);
    ck_assert(reply && (reply->type == REPLY_WELCOME || reply->type == REPLY_ERROR));
    buf_free(&lab->output);
    buf_add_text(&lab->output, reply->type == REPLY_ERROR ? reply->error.code : "welcome");
    peer_close(peer);
    return lab->output.bytes;
}

struct peer *peer_login(const struct lab *lab, const char *name)
{
    struct peer *peer = peer_connect(lab);
    ck_assert_ptr_nonnull(peer);
    peer_send_hello(peer, name, name, lab->invite);
    if (peer_expect(peer, REPLY_WELCOME)->welcome.run)
        ck_assert(peer_expect(peer, REPLY_VIEW)->view.full);
    return peer;
}
