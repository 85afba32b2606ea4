/* A stream's life and its output. Its input is in stream_input.c. */
#include "common/net/stream.h"

#include <netinet/tcp.h>
#include <string.h>

#include <openssl/err.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/internal.h"

enum {
    LINGER_MS = 1000,
    /* More than this is not worth gathering for one write. */
    GATHER_BYTES_MAX = 64 << 10,
    /* A peer that has vanished is found within two minutes. */
    KEEP_ALIVE_IDLE_S = 60,
    KEEP_ALIVE_INTERVAL_S = 10,
    KEEP_ALIVE_PROBES = 6,
};

/* Sealed bytes that the kernel had no room for. */
struct pending_write {
    uv_write_t request;
    char bytes[];
};

static struct stream *stream_new(struct net *net, const struct stream_kind *kind, void *owner)
{
    struct stream *stream = mem_alloc(1, sizeof *stream);
    *stream = (struct stream){.net = net,
                              .kind = kind,
                              .owner = owner,
                              .open_handles = 2,
                              .tls = net_new_session(net),
                              .heard_at_ms = uv_now(net_loop(net))};
    uv_tcp_init(net_loop(net), &stream->socket);
    uv_timer_init(net_loop(net), &stream->timer);
    stream->socket.data = stream->timer.data = stream;
    net->stream_count++;
    return stream;
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct stream *stream = handle->data;
    if (--stream->open_handles)
        return;
    SSL_free(stream->tls);
    buf_free(&stream->input);
    buf_free(&stream->output);
    net_forget_stream(stream);
    free(stream);
}

void stream_abort(struct stream *stream)
{
    stream->released = true;
    if (stream->state == STATE_DEAD)
        return;
    stream->state = STATE_DEAD;
    uv_close((uv_handle_t *)&stream->socket, on_handle_closed);
    uv_close((uv_handle_t *)&stream->timer, on_handle_closed);
}

void stream_fail(struct stream *stream, enum stream_end end, const char *why)
{
    if (stream->why)
        return;
    stream->end = end;
    stream->why = why;
    net_mark_due(stream);
}

static void start_handshake(struct stream *stream)
{
    uv_tcp_nodelay(&stream->socket, 1);
    uv_tcp_keepalive(&stream->socket, 1, KEEP_ALIVE_IDLE_S);
#ifdef TCP_KEEPINTVL /* OpenBSD sets these for the whole system. */
    /* libuv's own choice gives up after an outage of ten seconds. */
    uv_os_fd_t descriptor;
    if (uv_fileno((uv_handle_t *)&stream->socket, &descriptor) == 0) {
        setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, &(int){KEEP_ALIVE_INTERVAL_S},
                   sizeof(int));
        setsockopt(descriptor, IPPROTO_TCP, TCP_KEEPCNT, &(int){KEEP_ALIVE_PROBES}, sizeof(int));
    }
#endif
    stream->state = STATE_HANDSHAKE;
    stream_start_reading(stream);
}

struct stream *stream_accept(struct net *net, uv_stream_t *listener, const struct stream_kind *kind,
                             void *owner)
{
    struct stream *stream = stream_new(net, kind, owner);
    if (uv_accept(listener, (uv_stream_t *)&stream->socket) != 0) {
        stream_abort(stream);
        return NULL;
    }
    SSL_set_accept_state(stream->tls);
    start_handshake(stream);
    return stream;
}

static void on_connected(uv_connect_t *request, int status)
{
    struct stream *stream = request->handle->data;
    free(request);
    if (stream->state == STATE_DEAD)
        return;
    if (status < 0) {
        stream_fail(stream, STREAM_UNREACHABLE, uv_strerror(status));
        return;
    }
    start_handshake(stream);
    stream_shake_hands(stream);
}

struct stream *stream_connect(struct net *net, const struct sockaddr *to,
                              const struct stream_kind *kind, void *owner)
{
    struct stream *stream = stream_new(net, kind, owner);
    SSL_set_connect_state(stream->tls);
    uv_connect_t *request = mem_alloc(1, sizeof *request);
    int status = uv_tcp_connect(request, &stream->socket, to, on_connected);
    if (status < 0) {
        free(request);
        stream_fail(stream, STREAM_UNREACHABLE, uv_strerror(status));
    }
    return stream;
}

struct address stream_peer(const struct stream *stream)
{
    struct sockaddr_storage peer = {0};
    uv_tcp_getpeername(&stream->socket, (struct sockaddr *)&peer, &(int){sizeof peer});
    return address_from_socket((const struct sockaddr *)&peer);
}

struct digest stream_fingerprint(const struct stream *stream)
{
    return identity_fingerprint(SSL_get0_peer_certificate(stream->tls));
}

/* A write fails once the peer has closed, but its last lines may still be there to read. So an
 * open stream is left for its reader to end, unless that is paused and would never know. */
static void fail_writing(struct stream *stream, int status)
{
    if (stream->state != STATE_OPEN || stream->paused ||
        (status != UV_EPIPE && status != UV_ECONNRESET))
        stream_fail(stream, STREAM_BROKEN, uv_strerror(status));
}

static void on_written(uv_write_t *request, int status)
{
    struct stream *stream = request->handle->data;
    free(request);
    stream->writes_pending--;
    if (status < 0) {
        fail_writing(stream, status);
        return;
    }
    stream_flush(stream);
    if (!stream->released && !stream->why && !stream->writes_pending && stream->kind->drained)
        stream->kind->drained(stream->owner);
}

static int write_later(struct stream *stream, const char *bytes, size_t size)
{
    struct pending_write *pending = mem_alloc(1, sizeof *pending + size);
    memcpy(pending->bytes, bytes, size);
    uv_buf_t rest = uv_buf_init(pending->bytes, (unsigned)size);
    int status = uv_write(&pending->request, (uv_stream_t *)&stream->socket, &rest, 1, on_written);
    if (status < 0)
        free(pending);
    else
        stream->writes_pending++;
    return status;
}

void stream_transmit(struct stream *stream)
{
    struct buf *sealed = &stream->net->sealed;
    if (!sealed->size)
        return;
    uv_buf_t all = uv_buf_init(sealed->bytes, (unsigned)sealed->size);
    int status = uv_try_write((uv_stream_t *)&stream->socket, &all, 1);
    size_t taken = status > 0 ? (size_t)status : 0;
    if ((status >= 0 || status == UV_EAGAIN) && taken < sealed->size)
        status = write_later(stream, sealed->bytes + taken, sealed->size - taken);
    if (status < 0)
        fail_writing(stream, status);
    buf_resize(sealed, 0);
}

static void seal_output(struct stream *stream)
{
    size_t written = 0;
    if (stream->output.size &&
        !SSL_write_ex(stream->tls, stream->output.bytes, stream->output.size, &written)) {
        ERR_clear_error();
        stream_fail(stream, STREAM_BROKEN, "TLS failed");
    }
    buf_free(&stream->output);
}

void stream_flush(struct stream *stream)
{
    if (stream->state != STATE_OPEN || stream->why || stream->writes_pending)
        return;
    seal_output(stream);
    stream_transmit(stream);
}

void stream_send(struct stream *stream, const char *lines, size_t size)
{
    if (stream->output.size >= GATHER_BYTES_MAX)
        stream_flush(stream);
    if (stream->output.size > stream->kind->queue_bytes_max)
        stream_fail(stream, STREAM_OVERFLOWED, "it does not read what it is sent");
    if (stream->why)
        return;
    buf_add(&stream->output, lines, size);
    net_mark_due(stream);
}

size_t stream_queued(const struct stream *stream)
{
    return stream->output.size +
           uv_stream_get_write_queue_size((const uv_stream_t *)&stream->socket);
}

static void on_linger_over(uv_timer_t *timer)
{
    stream_abort(timer->data);
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    struct stream *stream = request->handle->data;
    free(request);
    if (status < 0 || stream->peer_done)
        stream_abort(stream);
}

/* Closing a socket with unread input resets it, and the peer may then lose our last lines. So we
 * only stop writing, and wait for the peer to close. */
void stream_close(struct stream *stream)
{
    if (stream->state != STATE_OPEN || stream->why) {
        stream_abort(stream);
        return;
    }
    stream->released = true;
    stream->state = STATE_LINGERING;
    seal_output(stream);
    SSL_shutdown(stream->tls);
    ERR_clear_error();
    stream_transmit(stream);

    uv_shutdown_t *request = mem_alloc(1, sizeof *request);
    if (uv_shutdown(request, (uv_stream_t *)&stream->socket, on_shut_down) < 0) {
        free(request);
        stream_abort(stream);
        return;
    }
    uv_timer_start(&stream->timer, on_linger_over, LINGER_MS, 0);
    stream->paused = stream->yielding = false;
    stream_start_reading(stream);
}

void stream_attend(struct stream *stream)
{
    stream_deliver(stream);
    stream_flush(stream);
    stream_start_reading(stream);

    bool hung_up = stream->peer_done && !stream->paused && !stream->yielding && !stream->released;
    if (!stream->why && !hung_up)
        return;
    bool tell = !stream->released;
    stream_close(stream);
    if (tell && stream->why)
        stream->kind->ended(stream->owner, stream->end, stream->why);
    else if (tell)
        stream->kind->ended(stream->owner, STREAM_HUNG_UP, "the connection was closed");
}
