#include "common/net/websocket.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/internal.h"

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

enum websocket_state {
    WEBSOCKET_STARTING, /* Its user has yet to hear that it has opened. */
    WEBSOCKET_OPEN,
    WEBSOCKET_INPUT_ENDED,
    WEBSOCKET_FAILED,
    WEBSOCKET_RELEASED, /* By its user. It is freed before the loop sleeps. */
};

struct websocket {
    struct transport transport;
    struct transport *lower;
    struct net *net;
    struct net_task task;
    enum websocket_state state;
    enum websocket_opcode opcode;
    struct websocket_reader reader;
    bool is_lower_started;

    /* What came while it was starting. */
    struct buf early;
    bool ended_early;
};

bool websocket_accept_key(const char *key, char accept[static WEBSOCKET_ACCEPT_BYTES])
{
    if (strlen(key) != WEBSOCKET_KEY_BYTES - 1)
        return false;
    char text[WEBSOCKET_KEY_BYTES + sizeof KEY_SUFFIX];
    STR_FORMAT(text, "%s" KEY_SUFFIX, key);
    uint8_t digest[SHA_DIGEST_LENGTH];
    return SHA1((const uint8_t *)text, strlen(text), digest) &&
           EVP_EncodeBlock((uint8_t *)accept, digest, sizeof digest) > 0;
}

static struct websocket *websocket_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct websocket, transport);
}

static bool can_write(const struct websocket *websocket)
{
    return websocket->state == WEBSOCKET_OPEN || websocket->state == WEBSOCKET_INPUT_ENDED;
}

static void fail(void *user, enum stream_end end, const char *why)
{
    struct websocket *websocket = user;
    if (websocket->state == WEBSOCKET_FAILED || websocket->state == WEBSOCKET_RELEASED)
        return;
    websocket->state = WEBSOCKET_FAILED;
    websocket->transport.handler->failed(websocket->transport.user, end, why);
}

static void on_input_ended(void *user, const char *why)
{
    struct websocket *websocket = user;
    if (websocket->state == WEBSOCKET_STARTING) {
        websocket->ended_early = true;
    } else if (websocket->state == WEBSOCKET_OPEN) {
        websocket->state = WEBSOCKET_INPUT_ENDED;
        websocket->transport.handler->input_ended(websocket->transport.user, why);
    }
}

static void on_received(void *user, const char *bytes, size_t size)
{
    struct websocket *websocket = user;
    struct transport *lower = websocket->lower;
    if (websocket->state == WEBSOCKET_STARTING && size)
        buf_add(&websocket->early, bytes, size);
    if (websocket->state != WEBSOCKET_OPEN)
        return;
    struct websocket_input input = {0};
    websocket_read(&websocket->reader, bytes, size, &input);
    /* A peer that pings and never reads must not fill our memory with pongs. */
    if (input.pong.size && !lower->ops->is_backed_up(lower))
        lower->ops->write(lower, input.pong.bytes, input.pong.size);
    if (websocket->state == WEBSOCKET_OPEN)
        websocket->transport.handler->received(websocket->transport.user, buf_text(&input.data),
                                               input.data.size);
    if (input.fault)
        fail(websocket, STREAM_BROKEN, input.fault);
    else if (input.is_closed)
        on_input_ended(websocket, NULL);
    websocket_input_free(&input);
}

static void on_drained(void *user)
{
    struct websocket *websocket = user;
    if (can_write(websocket))
        websocket->transport.handler->drained(websocket->transport.user);
}

static void on_write_refused(void *user, const char *why)
{
    struct websocket *websocket = user;
    if (can_write(websocket))
        websocket->transport.handler->write_refused(websocket->transport.user, why);
}

static void attend(struct net_task *task)
{
    struct websocket *websocket = CONTAINER_OF(task, struct websocket, task);
    if (websocket->state == WEBSOCKET_STARTING) {
        websocket->state = WEBSOCKET_OPEN;
        websocket->transport.handler->opened(websocket->transport.user);
        on_received(websocket, websocket->early.bytes, websocket->early.size);
        buf_free(&websocket->early);
        if (websocket->ended_early)
            on_input_ended(websocket, NULL);
    } else if (websocket->state == WEBSOCKET_RELEASED) {
        buf_free(&websocket->early);
        net_release(websocket->net);
        free(websocket);
    }
}

static void websocket_set_reading(struct transport *transport, bool reading)
{
    struct transport *lower = websocket_of(transport)->lower;
    lower->ops->set_reading(lower, reading);
}

static void on_opened(void *user)
{
    struct websocket *websocket = user;
    net_defer(websocket->net, &websocket->task);
}

static void websocket_start(struct transport *transport)
{
    struct websocket *websocket = websocket_of(transport);
    if (websocket->is_lower_started)
        on_opened(websocket);
    else
        websocket->lower->ops->start(websocket->lower);
}

static void send_frame(struct websocket *websocket, struct buf *frame)
{
    websocket->lower->ops->write(websocket->lower, frame->bytes, frame->size);
    buf_free(frame);
}

static void websocket_send(struct transport *transport, const char *bytes, size_t size)
{
    struct websocket *websocket = websocket_of(transport);
    struct buf frame = {0};
    websocket_write(&frame, websocket->reader.role, websocket->opcode, bytes, size);
    send_frame(websocket, &frame);
}

static bool websocket_is_backed_up(const struct transport *transport)
{
    const struct transport *lower = websocket_of(transport)->lower;
    return lower->ops->is_backed_up(lower);
}

/* It is not freed at once, since its user may be inside on_received(). */
static void release(struct websocket *websocket)
{
    websocket->state = WEBSOCKET_RELEASED;
    net_defer(websocket->net, &websocket->task);
}

static void websocket_close(struct transport *transport)
{
    struct websocket *websocket = websocket_of(transport);
    release(websocket);
    struct buf frame = {0};
    websocket_write_close(&frame, websocket->reader.role);
    send_frame(websocket, &frame);
    websocket->lower->ops->close(websocket->lower);
}

void websocket_dismiss(struct transport *transport, const char *message, size_t size)
{
    release(websocket_of(transport));
    websocket_send(transport, message, size);
    websocket_close(transport);
}

static void websocket_abort(struct transport *transport)
{
    struct websocket *websocket = websocket_of(transport);
    release(websocket);
    websocket->lower->ops->abort(websocket->lower);
}

struct transport *websocket_wrap(struct net *net, struct transport *lower,
                                 const struct websocket_options *options)
{
    static const struct transport_ops ops = {.start = websocket_start,
                                             .set_reading = websocket_set_reading,
                                             .write = websocket_send,
                                             .is_backed_up = websocket_is_backed_up,
                                             .close = websocket_close,
                                             .abort = websocket_abort};
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = on_drained,
                                                     .write_refused = on_write_refused,
                                                     .failed = fail};
    struct websocket *websocket = mem_alloc(1, sizeof *websocket);
    *websocket = (struct websocket){.transport.ops = &ops,
                                    .lower = lower,
                                    .net = net_retain(net),
                                    .task.run = attend,
                                    .opcode = options->opcode,
                                    .reader.role = options->role,
                                    .is_lower_started = lower->handler != NULL};
    lower->handler = &handler;
    lower->user = websocket;
    on_received(websocket, options->early, options->early_size);
    return &websocket->transport;
}
