#include "common/net/transports/websocket_client.h"

#include <openssl/evp.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/transports/http_head.h"
#include "common/net/transports/layer.h"
#include "common/net/transports/websocket.h"

enum { NONCE_BYTES = 16, RESPONSE_HEAD_BYTES_MAX = 32 << 10 };

/* A transport that opens when the handshake is done, and from then on only passes bytes. */
struct upgrade {
    struct layer layer;
    struct buf request;
    struct buf response;
    char accept[WEBSOCKET_ACCEPT_BYTES]; /* What the response must say. */
};

static const char not_http[] = "what answers there does not speak HTTP";

static struct upgrade *upgrade_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct upgrade, layer.transport);
}

static const char *explain_status(const char *status)
{
    if (*status == '5')
        return "a tunnel or proxy answers, but no server is behind it";
    if (*status == '3' || str_equal(status, "401") || str_equal(status, "403"))
        return "a tunnel or proxy answers, but wants a login or refuses you";
    if (str_equal(status, "429"))
        return "a tunnel or proxy answers, but has had too many requests";
    return "what answers there is no Mischief server, or its proxy passes no WebSockets";
}

/* Returns why the response is no agreement, or null. */
static const char *judge(struct upgrade *upgrade, size_t head_size)
{
    struct http_head head;
    if (!http_head_parse(upgrade->response.bytes, head_size, &head) ||
        strncmp(head.words[0], "HTTP/1.", strlen("HTTP/1.")) != 0)
        return not_http;
    const char *accept = http_head_field(&head, "sec-websocket-accept");
    bool agrees = str_equal(head.words[1], "101") && accept && str_equal(accept, upgrade->accept);
    return agrees ? NULL : explain_status(head.words[1]);
}

static void read_response(struct upgrade *upgrade)
{
    struct buf *response = &upgrade->response;
    size_t head_size = http_head_size(response->bytes, response->size);
    if (!head_size && response->size <= RESPONSE_HEAD_BYTES_MAX)
        return;
    const char *why = head_size ? judge(upgrade, head_size) : not_http;
    if (why) {
        layer_fail(upgrade, STREAM_NOT_TLS, why);
        return;
    }
    const struct transport *upper = &upgrade->layer.transport;
    upgrade->layer.state = LAYER_OPEN;
    upper->handler->opened(upper->user);
    if (upgrade->layer.state == LAYER_OPEN)
        upper->handler->received(upper->user, response->bytes + head_size,
                                 response->size - head_size);
    buf_free(response);
}

static void on_opened(void *user)
{
    struct upgrade *upgrade = user;
    layer_write(&upgrade->layer.transport, upgrade->request.bytes, upgrade->request.size);
    buf_free(&upgrade->request);
}

static void on_received(void *user, const char *bytes, size_t size)
{
    struct upgrade *upgrade = user;
    if (upgrade->layer.state == LAYER_OPEN) {
        upgrade->layer.transport.handler->received(upgrade->layer.transport.user, bytes, size);
    } else if (upgrade->layer.state == LAYER_OPENING && size) {
        buf_add(&upgrade->response, bytes, size);
        read_response(upgrade);
    }
}

static void on_input_ended(void *user, const char *why)
{
    struct upgrade *upgrade = user;
    if (upgrade->layer.state == LAYER_OPENING)
        layer_fail(upgrade, STREAM_NOT_TLS, "the connection was closed without an answer");
    else
        layer_end_input(upgrade, why);
}

static void upgrade_start(struct transport *transport)
{
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = layer_on_drained,
                                                     .write_refused = layer_on_write_refused,
                                                     .failed = layer_fail};
    struct upgrade *upgrade = upgrade_of(transport);
    transport_start(upgrade->layer.lower, &handler, upgrade);
}

static void upgrade_clear(struct layer *layer)
{
    struct upgrade *upgrade = upgrade_of(&layer->transport);
    buf_free(&upgrade->request);
    buf_free(&upgrade->response);
}

static void write_request(struct upgrade *upgrade, const struct origin *origin, const char *path)
{
    uint8_t nonce[NONCE_BYTES];
    char key[WEBSOCKET_KEY_BYTES];
    crypto_random(nonce, sizeof nonce);
    EVP_EncodeBlock((uint8_t *)key, nonce, sizeof nonce);
    websocket_accept_key(key, upgrade->accept);

    char text[ORIGIN_TEXT_BYTES_MAX];
    const char *host = strstr(origin_format(origin, text), "//") + strlen("//");
    buf_format(&upgrade->request,
               "GET %s HTTP/1.1\r\n"
               "Host: %s\r\n"
               "User-Agent: Mischief/" MISCHIEF_VERSION "\r\n"
               "Connection: Upgrade\r\n"
               "Upgrade: websocket\r\n"
               "Sec-WebSocket-Version: 13\r\n"
               "Sec-WebSocket-Key: %s\r\n\r\n",
               path, host, key);
}

struct transport *websocket_connect(struct net *net, struct transport *lower,
                                    const struct origin *origin, const char *path)
{
    static const struct transport_ops ops = {.start = upgrade_start,
                                             .set_reading = layer_set_reading,
                                             .write = layer_write,
                                             .is_backed_up = layer_is_backed_up,
                                             .close = layer_close,
                                             .abort = layer_abort};
    struct upgrade *upgrade = mem_alloc(1, sizeof *upgrade);
    layer_init(&upgrade->layer, net, lower, &ops, upgrade_clear);
    write_request(upgrade, origin, path);
    return websocket_wrap(
        net, &upgrade->layer.transport,
        &(struct websocket_options){.role = WEBSOCKET_CLIENT, .opcode = WEBSOCKET_BINARY});
}
