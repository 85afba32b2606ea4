#include "common/net/transports/tls.h"

#include <assert.h>
#include <string.h>

#include <openssl/err.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/transports/layer.h"

struct tls {
    struct layer layer;
    SSL *session;

    /* OpenSSL reads from `unread` and writes to `sealed`. Both are empty between calls, so an idle
     * connection holds no buffer. */
    const char *unread;
    size_t unread_size;
    struct buf sealed;
};

static struct tls *tls_of(const struct transport *transport)
{
    return CONTAINER_OF(transport, struct tls, layer.transport);
}

/* The net's buffers are taken away while in use, so that one TLS may lie inside another. */
static struct buf borrow(struct buf *spare)
{
    struct buf taken = *spare;
    *spare = (struct buf){0};
    return taken;
}

static void give_back(struct buf *spare, struct buf *borrowed)
{
    buf_free(spare);
    *spare = borrow(borrowed);
    buf_resize(spare, 0);
}

static int bio_read(BIO *bio, char *bytes, size_t capacity, size_t *size)
{
    struct tls *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    *size = capacity < tls->unread_size ? capacity : tls->unread_size;
    if (!*size) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(bytes, tls->unread, *size);
    tls->unread += *size;
    tls->unread_size -= *size;
    return 1;
}

static int bio_write(BIO *bio, const char *bytes, size_t size, size_t *written)
{
    struct tls *tls = BIO_get_data(bio);
    if (!tls->sealed.bytes)
        tls->sealed = borrow(&tls->layer.net->spare_sealed);
    buf_add(&tls->sealed, bytes, size);
    *written = size;
    return 1;
}

static long bio_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static void transmit(struct tls *tls)
{
    if (!tls->sealed.bytes)
        return;
    tls->layer.lower->ops->write(tls->layer.lower, tls->sealed.bytes, tls->sealed.size);
    give_back(&tls->layer.net->spare_sealed, &tls->sealed);
}

static const char *complaint(void)
{
    const char *reason = ERR_reason_error_string(ERR_peek_last_error());
    ERR_clear_error();
    return reason ? reason : "TLS failed";
}

static void shake_hands(struct tls *tls)
{
    /* SSL_get_error() goes by the thread's queue, which another library may have left errors in. */
    ERR_clear_error();
    int result = SSL_do_handshake(tls->session);
    if (result == 1)
        tls->layer.state = LAYER_OPEN;
    else if (SSL_get_error(tls->session, result) != SSL_ERROR_WANT_READ)
        layer_fail(tls, STREAM_NOT_TLS, complaint());
    transmit(tls);
}

static void decrypt(struct tls *tls, struct buf *plain)
{
    size_t size = 0;
    while (tls->unread_size || SSL_pending(tls->session)) {
        if (SSL_read_ex(tls->session, buf_reserve(plain, NET_READ_BYTES), NET_READ_BYTES, &size)) {
            buf_resize(plain, plain->size + size);
            continue;
        }
        if (SSL_get_shutdown(tls->session) & SSL_RECEIVED_SHUTDOWN)
            tls->layer.state = LAYER_INPUT_ENDED;
        else if (SSL_want_read(tls->session))
            break;
        else
            layer_fail(tls, STREAM_BROKEN, complaint());
        ERR_clear_error();
        break;
    }
    transmit(tls);
}

static void on_opened(void *user)
{
    struct tls *tls = user;
    if (!SSL_is_server(tls->session))
        shake_hands(tls);
}

/* All is decrypted before the user hears of any, since it may answer or close at once. */
static void on_received(void *user, const char *bytes, size_t size)
{
    struct tls *tls = user;
    if (tls->layer.state != LAYER_OPENING && tls->layer.state != LAYER_OPEN)
        return;
    bool was_open = tls->layer.state == LAYER_OPEN;
    struct buf plain = borrow(&tls->layer.net->spare_plain);
    tls->unread = bytes;
    tls->unread_size = size;
    if (!was_open && size)
        shake_hands(tls);
    if (tls->layer.state == LAYER_OPEN)
        decrypt(tls, &plain);
    tls->unread_size = 0;

    const struct transport *upper = &tls->layer.transport;
    if (!was_open && (tls->layer.state == LAYER_OPEN || tls->layer.state == LAYER_INPUT_ENDED))
        upper->handler->opened(upper->user);
    if (tls->layer.state != LAYER_FAILED && tls->layer.state != LAYER_RELEASED)
        upper->handler->received(upper->user, plain.bytes, plain.size);
    if (tls->layer.state == LAYER_INPUT_ENDED)
        upper->handler->input_ended(upper->user, NULL);
    give_back(&tls->layer.net->spare_plain, &plain);
}

static void on_input_ended(void *user, const char *why)
{
    struct tls *tls = user;
    if (tls->layer.state == LAYER_OPENING)
        layer_fail(tls, STREAM_NOT_TLS, "the connection was closed during the handshake");
    else
        layer_end_input(tls, why);
}

static void tls_start(struct transport *transport)
{
    static const struct transport_handler handler = {.opened = on_opened,
                                                     .received = on_received,
                                                     .input_ended = on_input_ended,
                                                     .drained = layer_on_drained,
                                                     .write_refused = layer_on_write_refused,
                                                     .failed = layer_fail};
    struct tls *tls = tls_of(transport);
    transport_start(tls->layer.lower, &handler, tls);
}

static void tls_write(struct transport *transport, const char *bytes, size_t size)
{
    struct tls *tls = tls_of(transport);
    size_t written = 0;
    if (!SSL_write_ex(tls->session, bytes, size, &written)) {
        ERR_clear_error();
        layer_fail(tls, STREAM_BROKEN, "TLS failed");
    }
    transmit(tls);
}

static void tls_clear(struct layer *layer)
{
    SSL_free(tls_of(&layer->transport)->session);
}

static void tls_close(struct transport *transport)
{
    struct tls *tls = tls_of(transport);
    layer_release(&tls->layer);
    SSL_shutdown(tls->session);
    ERR_clear_error();
    transmit(tls);
    tls->layer.lower->ops->close(tls->layer.lower);
}

static const struct transport_ops ops = {.start = tls_start,
                                         .set_reading = layer_set_reading,
                                         .write = tls_write,
                                         .is_backed_up = layer_is_backed_up,
                                         .close = tls_close,
                                         .abort = layer_abort};

static BIO *new_bio(struct tls *tls)
{
    BIO_METHOD **method = &tls->layer.net->bio_method;
    if (!*method && (*method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "transport"))) {
        BIO_meth_set_read_ex(*method, bio_read);
        BIO_meth_set_write_ex(*method, bio_write);
        BIO_meth_set_ctrl(*method, bio_control);
    }
    return *method ? BIO_new(*method) : NULL;
}

struct transport *tls_wrap(struct net *net, struct transport *lower)
{
    return tls_wrap_with(net, net->tls, lower);
}

struct transport *tls_wrap_with(struct net *net, SSL_CTX *context, struct transport *lower)
{
    struct tls *tls = mem_alloc(1, sizeof *tls);
    *tls = (struct tls){.session = SSL_new(context)};
    layer_init(&tls->layer, net, lower, &ops, tls_clear);
    BIO *bio = new_bio(tls);
    if (!tls->session || !bio)
        abort();
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    SSL_set_bio(tls->session, bio, bio);
    if (net->is_server)
        SSL_set_accept_state(tls->session);
    else
        SSL_set_connect_state(tls->session);
    return &tls->layer.transport;
}

struct digest tls_fingerprint(const struct transport *transport)
{
    assert(transport->ops == &ops);
    return identity_fingerprint(SSL_get0_peer_certificate(tls_of(transport)->session));
}

bool tls_meets_identity(const struct transport *transport)
{
    assert(transport->ops == &ops);
    return identity_resembles(SSL_get0_peer_certificate(tls_of(transport)->session));
}

struct transport *tls_wrap_https(struct net *net, struct transport *lower, const char *host)
{
    static const unsigned char protocols[] = "\x08http/1.1";
    struct transport *transport = tls_wrap(net, lower);
    SSL *session = tls_of(transport)->session;
    SSL_set_min_proto_version(session, TLS1_2_VERSION);
    SSL_set1_groups_list(session, "X25519:P-256:P-384");
    SSL_set_alpn_protos(session, protocols, sizeof protocols - 1);
    /* A number is no server name (RFC 6066). */
    struct in_addr number;
    if (!strchr(host, ':') && uv_inet_pton(AF_INET, host, &number) != 0)
        SSL_set_tlsext_host_name(session, host);
    return transport;
}
