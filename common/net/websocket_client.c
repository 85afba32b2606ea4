#include "common/net/websocket_client.h"

#include <openssl/evp.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/http_head.h"
#include "common/net/internal.h"
#include "common/net/websocket.h"

enum { NONCE_BYTES = 16, RESPONSE_HEAD_BYTES_MAX = 32 << 10 };

enum upgrade_state {
    UPGRADE_ASKING,
    UPGRADE_DONE,
    UPGRADE_OVER, /* It has failed, or its user has let go. */
};

/* A transport that opens when the handshake is done, and from then on only passes bytes. */
struct upgrade {
    struct transport transport;
    struct transport *lower;
    struct net *net;
    struct net_task freeing;
    enum upgrade_state state;
    struct buf request;
    struct buf response;
    char accept[WEBSOCKET_ACCEPT_BYTES]; /* What the response must say. */
};

static const char not_http[] = "what answers there does not speak HTTP";

static struct upgrade *upgrade_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct upgrade, transport);
}

static void fail(void *user, enum stream_end end, const char *why)
{
    struct upgrade *upgrade = user;
    if (upgrade->state == UPGRADE_OVER)
        return;
    upgrade->state = UPGRADE_OVER;
    upgrade->transport.handler->failed(upgrade->transport.user, end, why);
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
        fail(upgrade, STREAM_NOT_TLS, why);
        return;
    }
    const struct transport *upper = &upgrade->transport;
    upgrade->state = UPGRADE_DONE;
    upper->handler->opened(upper->user);
    if (upgrade->state == UPGRADE_DONE)
        upper->handler->received(upper->user, response->bytes + head_size,
                                 response->size - head_size);
    buf_free(response);
}

static void on_opened(void *user)
{
    struct upgrade *upgrade = user;
    upgrade->lower->ops->write(upgrade->lower, upgrade->request.bytes, upgrade->request.size);
    buf_free(&upgrade->request);
}

static void on_received(void *user, const char *bytes, size_t size)
{
    struct upgrade *upgrade = user;
    if (upgrade->state == UPGRADE_DONE) {
        upgrade->transport.handler->received(upgrade->transport.user, bytes, size);
    } else if (upgrade->state == UPGRADE_ASKING && size) {
        buf_add(&upgrade->response, bytes, size);
        read_response(upgrade);
    }
}

static void on_input_ended(void *user, const char *why)
{
    struct upgrade *upgrade = user;
    if (upgrade->state == UPGRADE_DONE)
        upgrade->transport.handler->input_ended(upgrade->transport.user, why);
    else
        fail(upgrade, STREAM_NOT_TLS, "the connection was closed without an answer");
}

static void on_drained(void *user)
{
    struct upgrade *upgrade = user;
    if (upgrade->state == UPGRADE_DONE)
        upgrade->transport.handler->drained(upgrade->transport.user);
}

static void on_write_refused(void *user, const char *why)
{
    struct upgrade *upgrade = user;
    if (upgrade->state == UPGRADE_DONE)
        upgrade->transport.handler->write_refused(upgrade->transport.user, why);
    else
        fail(upgrade, STREAM_BROKEN, why);
}

static void upgrade_start(struct transport *transport)
{
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = on_drained,
                                                     .write_refused = on_write_refused,
                                                     .failed = fail};
    struct upgrade *upgrade = upgrade_of(transport);
    transport_start(upgrade->lower, &handler, upgrade);
}

static void upgrade_set_reading(struct transport *transport, bool reading)
{
    struct transport *lower = upgrade_of(transport)->lower;
    lower->ops->set_reading(lower, reading);
}

static void upgrade_write(struct transport *transport, const char *bytes, size_t size)
{
    struct transport *lower = upgrade_of(transport)->lower;
    lower->ops->write(lower, bytes, size);
}

static bool upgrade_is_backed_up(const struct transport *transport)
{
    const struct transport *lower = upgrade_of(transport)->lower;
    return lower->ops->is_backed_up(lower);
}

static void upgrade_free(struct net_task *task)
{
    struct upgrade *upgrade = CONTAINER_OF(task, struct upgrade, freeing);
    buf_free(&upgrade->request);
    buf_free(&upgrade->response);
    net_release(upgrade->net);
    free(upgrade);
}

/* Returns the transport under it. It is not freed at once, since its user may be in a handler. */
static struct transport *release(struct transport *transport)
{
    struct upgrade *upgrade = upgrade_of(transport);
    upgrade->state = UPGRADE_OVER;
    net_defer(upgrade->net, &upgrade->freeing);
    return upgrade->lower;
}

static void upgrade_close(struct transport *transport)
{
    struct transport *lower = release(transport);
    lower->ops->close(lower);
}

static void upgrade_abort(struct transport *transport)
{
    struct transport *lower = release(transport);
    lower->ops->abort(lower);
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
                                             .set_reading = upgrade_set_reading,
                                             .write = upgrade_write,
                                             .is_backed_up = upgrade_is_backed_up,
                                             .close = upgrade_close,
                                             .abort = upgrade_abort};
    struct upgrade *upgrade = mem_alloc(1, sizeof *upgrade);
    *upgrade = (struct upgrade){
        .transport.ops = &ops, .lower = lower, .net = net_retain(net), .freeing.run = upgrade_free};
    write_request(upgrade, origin, path);
    return websocket_wrap(
        net, &upgrade->transport,
        &(struct websocket_options){.role = WEBSOCKET_CLIENT, .opcode = WEBSOCKET_BINARY});
}
