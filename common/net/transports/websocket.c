#include "common/net/transports/websocket.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/transports/layer.h"

#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

struct websocket {
    struct layer layer;
    struct net_task opening;
    enum websocket_opcode opcode;
    struct websocket_reader reader;
    bool is_lower_started;

    /* What came while it was opening. */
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
    return CONTAINER_OF(transport, struct websocket, layer.transport);
}

static void on_input_ended(void *user, const char *why)
{
    struct websocket *websocket = user;
    if (websocket->layer.state == LAYER_OPENING)
        websocket->ended_early = true;
    else
        layer_end_input(websocket, why);
}

static void on_received(void *user, const char *bytes, size_t size)
{
    struct websocket *websocket = user;
    struct transport *lower = websocket->layer.lower;
    if (websocket->layer.state == LAYER_OPENING && size)
        buf_add(&websocket->early, bytes, size);
    if (websocket->layer.state != LAYER_OPEN)
        return;
    struct websocket_input input = {0};
    websocket_read(&websocket->reader, bytes, size, &input);
    /* A peer that pings and never reads must not fill our memory with pongs. */
    if (input.pong.size && !lower->ops->is_backed_up(lower))
        lower->ops->write(lower, input.pong.bytes, input.pong.size);
    if (websocket->layer.state == LAYER_OPEN)
        websocket->layer.transport.handler->received(websocket->layer.transport.user,
                                                     buf_text(&input.data), input.data.size);
    if (input.fault)
        layer_fail(websocket, STREAM_BROKEN, input.fault);
    else if (input.is_closed)
        on_input_ended(websocket, NULL);
    websocket_input_free(&input);
}

static void finish_opening(struct net_task *task)
{
    struct websocket *websocket = CONTAINER_OF(task, struct websocket, opening);
    if (websocket->layer.state != LAYER_OPENING)
        return;
    websocket->layer.state = LAYER_OPEN;
    websocket->layer.transport.handler->opened(websocket->layer.transport.user);
    on_received(websocket, websocket->early.bytes, websocket->early.size);
    buf_free(&websocket->early);
    if (websocket->ended_early)
        layer_end_input(websocket, NULL);
}

static void websocket_clear(struct layer *layer)
{
    struct websocket *websocket = websocket_of(&layer->transport);
    net_cancel(layer->net, &websocket->opening);
    buf_free(&websocket->early);
}

static void on_opened(void *user)
{
    struct websocket *websocket = user;
    net_defer(websocket->layer.net, &websocket->opening);
}

static void websocket_start(struct transport *transport)
{
    struct websocket *websocket = websocket_of(transport);
    if (websocket->is_lower_started)
        on_opened(websocket);
    else
        websocket->layer.lower->ops->start(websocket->layer.lower);
}

static void send_frame(struct websocket *websocket, struct buf *frame)
{
    layer_write(&websocket->layer.transport, frame->bytes, frame->size);
    buf_free(frame);
}

static void websocket_send(struct transport *transport, const char *bytes, size_t size)
{
    struct websocket *websocket = websocket_of(transport);
    struct buf frame = {0};
    websocket_write(&frame, websocket->reader.role, websocket->opcode, bytes, size);
    send_frame(websocket, &frame);
}

static void websocket_close(struct transport *transport)
{
    struct websocket *websocket = websocket_of(transport);
    layer_release(&websocket->layer);
    struct buf frame = {0};
    websocket_write_close(&frame, websocket->reader.role);
    send_frame(websocket, &frame);
    websocket->layer.lower->ops->close(websocket->layer.lower);
}

void websocket_dismiss(struct transport *transport, const char *message, size_t size)
{
    layer_release(&websocket_of(transport)->layer);
    websocket_send(transport, message, size);
    websocket_close(transport);
}

struct transport *websocket_wrap(struct net *net, struct transport *lower,
                                 const struct websocket_options *options)
{
    static const struct transport_ops ops = {.start = websocket_start,
                                             .set_reading = layer_set_reading,
                                             .write = websocket_send,
                                             .is_backed_up = layer_is_backed_up,
                                             .close = websocket_close,
                                             .abort = layer_abort};
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = layer_on_drained,
                                                     .write_refused = layer_on_write_refused,
                                                     .failed = layer_fail};
    struct websocket *websocket = mem_alloc(1, sizeof *websocket);
    *websocket = (struct websocket){.opening.run = finish_opening,
                                    .opcode = options->opcode,
                                    .reader.role = options->role,
                                    .is_lower_started = lower->handler != NULL};
    layer_init(&websocket->layer, net, lower, &ops, websocket_clear);
    lower->handler = &handler;
    lower->user = websocket;
    on_received(websocket, options->early, options->early_size);
    return &websocket->layer.transport;
}
