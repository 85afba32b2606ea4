/* A stream's input: from the socket, through TLS, to lines. */
#include <string.h>

#include <openssl/err.h>

#include "common/net/internal.h"

static const char *tls_complaint(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    ERR_clear_error();
    return reason ? reason : "TLS failed";
}

void stream_shake_hands(struct stream *stream)
{
    /* SSL_get_error() goes by the thread's queue, which another library may have left errors in. */
    ERR_clear_error();
    int result = SSL_do_handshake(stream->tls);
    if (result == 1)
        stream->state = STATE_OPEN;
    else if (SSL_get_error(stream->tls, result) != SSL_ERROR_WANT_READ)
        stream_fail(stream, STREAM_NOT_TLS, tls_complaint());
    stream_transmit(stream);
}

static void decrypt(struct stream *stream)
{
    char plain[NET_READ_BYTES];
    size_t size = 0;
    while (stream->net->unread_size || SSL_pending(stream->tls)) {
        if (SSL_read_ex(stream->tls, plain, sizeof plain, &size)) {
            buf_add(&stream->input, plain, size);
            continue;
        }
        if (SSL_get_shutdown(stream->tls) & SSL_RECEIVED_SHUTDOWN)
            stream->peer_done = true;
        else if (SSL_want_read(stream->tls))
            break;
        else
            stream_fail(stream, STREAM_BROKEN, tls_complaint());
        ERR_clear_error();
        net_mark_due(stream);
        break;
    }
    stream_transmit(stream);
}

static bool is_listening(const struct stream *stream)
{
    return stream->state == STATE_OPEN && !stream->paused && !stream->yielding && !stream->why;
}

/* Takes one line, or the start of one that is too long. Returns its size, or 0 to wait for more. */
static size_t take_line(struct stream *stream, char *start, size_t size)
{
    char *feed = memchr(start + stream->input_searched, '\n', size - stream->input_searched);
    size_t length = feed ? (size_t)(feed - start) : size;
    bool fits = !stream->skipping && length <= stream->kind->line_bytes_max;
    stream->input_searched = fits && !feed ? size : 0;
    if (fits && !feed)
        return 0;
    if (fits) {
        *feed = '\0';
        stream->kind->line(stream->owner, start, length);
    } else if (!stream->skipping) {
        stream->kind->too_long(stream->owner);
    }
    stream->skipping = !feed;
    return length + (feed != NULL);
}

static void on_next_turn(uv_timer_t *timer)
{
    struct stream *stream = timer->data;
    stream->yielding = false;
    net_mark_due(stream);
}

static void yield(struct stream *stream)
{
    stream->yielding = true;
    uv_read_stop((uv_stream_t *)&stream->socket);
    uv_timer_start(&stream->timer, on_next_turn, 0, 0);
}

void stream_deliver(struct stream *stream)
{
    struct buf *input = &stream->input;
    size_t done = 0;
    int most = stream->kind->lines_per_turn_max;
    for (int lines = 0; done < input->size && is_listening(stream); lines++) {
        if (most && lines == most) {
            yield(stream);
            break;
        }
        size_t taken = take_line(stream, input->bytes + done, input->size - done);
        if (!taken)
            break;
        done += taken;
    }
    if (done == input->size)
        buf_free(input);
    else
        buf_drop_front(input, done);
}

static void receive(struct stream *stream, const char *bytes, size_t size)
{
    struct net *net = stream->net;
    bool was_open = stream->state == STATE_OPEN;
    net->unread = bytes;
    net->unread_size = size;
    if (!was_open)
        stream_shake_hands(stream);
    if (stream->state == STATE_OPEN)
        decrypt(stream);
    net->unread_size = 0;

    if (!was_open && stream->state == STATE_OPEN) {
        net_mark_due(stream);
        if (stream->kind->ready)
            stream->kind->ready(stream->owner);
    }
    stream_deliver(stream);
}

static void on_end_of_input(struct stream *stream, int status)
{
    stream->peer_done = true;
    if (stream->state == STATE_LINGERING) {
        if (status != UV_EOF || !stream->writes_pending)
            stream_abort(stream);
    } else if (stream->state == STATE_HANDSHAKE) {
        stream_fail(stream, STREAM_NOT_TLS, "the connection was closed during the handshake");
    } else if (status != UV_EOF) {
        stream_fail(stream, STREAM_BROKEN, uv_strerror(status));
    } else {
        net_mark_due(stream);
    }
}

static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *buffer)
{
    struct stream *stream = socket->data;
    if (size < 0) {
        on_end_of_input(stream, (int)size);
        return;
    }
    stream->heard_at_ms = uv_now(socket->loop);
    /* libuv would read again at once. This stream has had its turn. */
    if (size == NET_READ_BYTES) {
        uv_read_stop(socket);
        net_mark_due(stream);
    }
    if (size > 0 && stream->state != STATE_LINGERING && !stream->why && !stream->peer_done)
        receive(stream, buffer->base, (size_t)size);
}

static void lend_buffer(uv_handle_t *socket, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct stream *stream = socket->data;
    *buffer = uv_buf_init(stream->net->received, NET_READ_BYTES);
}

void stream_start_reading(struct stream *stream)
{
    if (stream->state != STATE_CONNECTING && stream->state != STATE_DEAD && !stream->paused &&
        !stream->yielding && !stream->peer_done)
        uv_read_start((uv_stream_t *)&stream->socket, lend_buffer, on_read);
}

void stream_pause(struct stream *stream)
{
    stream->paused = true;
    uv_read_stop((uv_stream_t *)&stream->socket);
}

void stream_resume(struct stream *stream)
{
    if (!stream->paused)
        return;
    stream->paused = false;
    net_mark_due(stream);
}

uint64_t stream_heard_at_ms(const struct stream *stream)
{
    return stream->heard_at_ms;
}
