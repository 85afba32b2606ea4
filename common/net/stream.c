#include "common/net/stream.h"

#include <string.h>

#include "common/base/mem.h"
#include "common/net/internal.h"
#include "common/net/transports/tls.h"

/* More than this is not worth gathering for one write. */
enum { GATHER_BYTES_MAX = 64 << 10 };

struct stream {
    struct net *net;
    struct transport *transport; /* Null once the owner has let go, and hears no more. */
    const struct stream_kind *kind;
    void *owner;
    struct net_task task;
    uv_timer_t yield_timer;

    struct buf input;      /* What has not been delivered. */
    size_t input_searched; /* How much of it is known to hold no line feed. */
    struct buf output;     /* What the transport has not been given. */
    uint64_t heard_at_ms;

    bool is_open;
    bool paused;
    bool yielding;  /* It has had its lines for this turn of the loop. */
    bool skipping;  /* The rest of a line that was too long. */
    bool peer_done; /* No more will come than is in `input`. */

    /* Once `why` is set, the stream ends before the loop sleeps. */
    const char *why;
    enum stream_end end;
};

static void attend_soon(struct stream *stream)
{
    net_defer(stream->net, &stream->task);
}

static void fail(void *user, enum stream_end end, const char *why)
{
    struct stream *stream = user;
    if (stream->why)
        return;
    stream->end = end;
    stream->why = why;
    attend_soon(stream);
}

static bool is_working(const struct stream *stream)
{
    return stream->is_open && !stream->why;
}

static bool wants_input(const struct stream *stream)
{
    return !stream->paused && !stream->yielding;
}

static void update_reading(struct stream *stream)
{
    stream->transport->ops->set_reading(stream->transport,
                                        wants_input(stream) && !stream->peer_done);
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
    attend_soon(stream);
}

static void yield(struct stream *stream)
{
    stream->yielding = true;
    update_reading(stream);
    uv_timer_start(&stream->yield_timer, on_next_turn, 0, 0);
}

static void deliver(struct stream *stream)
{
    struct buf *input = &stream->input;
    size_t done = 0;
    int most = stream->kind->lines_per_turn_max;
    for (int lines = 0; done < input->size && is_working(stream) && wants_input(stream); lines++) {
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

static void attend(struct net_task *task)
{
    struct stream *stream = CONTAINER_OF(task, struct stream, task);
    deliver(stream);
    if (!stream->transport)
        return;
    stream_flush(stream);
    update_reading(stream);

    if (stream->why) {
        stream_abort(stream);
        stream->kind->ended(stream->owner, stream->end, stream->why);
    } else if (stream->peer_done && wants_input(stream)) {
        stream_close(stream);
        stream->kind->ended(stream->owner, STREAM_HUNG_UP, "the connection was closed");
    }
}

static void on_opened(void *user)
{
    struct stream *stream = user;
    stream->is_open = true;
    attend_soon(stream);
    if (stream->kind->ready)
        stream->kind->ready(stream->owner);
}

static void on_received(void *user, const char *bytes, size_t size)
{
    struct stream *stream = user;
    stream->heard_at_ms = uv_now(net_loop(stream->net));
    if (!size || stream->why)
        return;
    buf_add(&stream->input, bytes, size);
    deliver(stream);
}

static void on_input_ended(void *user, const char *why)
{
    struct stream *stream = user;
    stream->peer_done = true;
    attend_soon(stream);
    if (why)
        fail(stream, STREAM_BROKEN, why);
}

static void on_drained(void *user)
{
    stream_flush(user);
}

/* The peer's last lines may still be there to read. So the stream is left for its reader to end,
 * unless that is paused and would never know. */
static void on_write_refused(void *user, const char *why)
{
    struct stream *stream = user;
    if (stream->paused)
        fail(stream, STREAM_BROKEN, why);
}

struct stream *stream_open(struct net *net, struct transport *transport,
                           const struct stream_kind *kind, void *owner)
{
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = on_drained,
                                                     .write_refused = on_write_refused,
                                                     .failed = fail};
    struct stream *stream = mem_alloc(1, sizeof *stream);
    *stream = (struct stream){.net = net_retain(net),
                              .transport = transport,
                              .kind = kind,
                              .owner = owner,
                              .task.run = attend,
                              .heard_at_ms = uv_now(net_loop(net))};
    uv_timer_init(net_loop(net), &stream->yield_timer);
    stream->yield_timer.data = stream;
    transport_start(transport, &handler, stream);
    return stream;
}

struct digest stream_fingerprint(const struct stream *stream)
{
    return tls_fingerprint(stream->transport);
}

bool stream_meets_identity(const struct stream *stream)
{
    return tls_meets_identity(stream->transport);
}

static void write_output(struct stream *stream)
{
    if (stream->output.size)
        stream->transport->ops->write(stream->transport, stream->output.bytes, stream->output.size);
    buf_free(&stream->output);
}

void stream_flush(struct stream *stream)
{
    if (is_working(stream) && !stream->transport->ops->is_backed_up(stream->transport))
        write_output(stream);
}

void stream_send(struct stream *stream, const char *lines, size_t size)
{
    if (stream->output.size >= GATHER_BYTES_MAX)
        stream_flush(stream);
    if (stream->output.size > stream->kind->queue_bytes_max)
        fail(stream, STREAM_OVERFLOWED, "it does not read what it is sent");
    if (stream->why)
        return;
    buf_add(&stream->output, lines, size);
    attend_soon(stream);
}

void stream_pause(struct stream *stream)
{
    stream->paused = true;
    update_reading(stream);
}

void stream_resume(struct stream *stream)
{
    if (!stream->paused)
        return;
    stream->paused = false;
    attend_soon(stream);
}

uint64_t stream_heard_at_ms(const struct stream *stream)
{
    return stream->heard_at_ms;
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct stream *stream = timer->data;
    buf_free(&stream->input);
    buf_free(&stream->output);
    net_cancel(stream->net, &stream->task);
    net_release(stream->net);
    free(stream);
}

/* `end` is the transport's `close` or its `abort`. */
static void release(struct stream *stream, void (*end)(struct transport *transport))
{
    end(stream->transport);
    stream->transport = NULL;
    stream->is_open = false;
    uv_close((uv_handle_t *)&stream->yield_timer, on_timer_closed);
}

void stream_close(struct stream *stream)
{
    if (is_working(stream))
        write_output(stream);
    const struct transport_ops *ops = stream->transport->ops;
    release(stream, is_working(stream) ? ops->close : ops->abort);
}

void stream_abort(struct stream *stream)
{
    release(stream, stream->transport->ops->abort);
}
