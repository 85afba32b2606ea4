#include "common/net/net.h"

#include <signal.h>
#include <string.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/internal.h"

static int bio_read(BIO *bio, char *bytes, size_t capacity, size_t *size)
{
    struct net *net = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    *size = capacity < net->unread_size ? capacity : net->unread_size;
    if (!*size) {
        BIO_set_retry_read(bio);
        return 0;
    }
    memcpy(bytes, net->unread, *size);
    net->unread += *size;
    net->unread_size -= *size;
    return 1;
}

static int bio_write(BIO *bio, const char *bytes, size_t size, size_t *written)
{
    struct net *net = BIO_get_data(bio);
    buf_add(&net->sealed, bytes, size);
    *written = size;
    return 1;
}

static long bio_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static bool configure(SSL_CTX *tls)
{
    SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS);
    /* Nothing is resumed at this level, so tickets would only cost time and memory. */
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    /* Groups are named since a system's default may be P-384, at nine times the cost. */
    return SSL_CTX_set_num_tickets(tls, 0) && SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION) &&
           SSL_CTX_set_max_proto_version(tls, 0) && SSL_CTX_set1_groups_list(tls, "X25519:P-256");
}

/* Takes over `tls`. */
static struct net *net_new(uv_loop_t *loop, SSL_CTX *tls, struct failure *failure)
{
    BIO_METHOD *method = tls ? BIO_meth_new(BIO_TYPE_SOURCE_SINK, "stream") : NULL;
    if (!method || !configure(tls)) {
        BIO_meth_free(method);
        SSL_CTX_free(tls);
        failure_set(failure, "OpenSSL cannot set up TLS 1.3; check its configuration");
        return NULL;
    }
    BIO_meth_set_read_ex(method, bio_read);
    BIO_meth_set_write_ex(method, bio_write);
    BIO_meth_set_ctrl(method, bio_control);
    signal(SIGPIPE, SIG_IGN);

    struct net *net = mem_alloc(1, sizeof *net);
    net->tls = tls;
    net->bio_method = method;
    uv_prepare_init(loop, &net->before_sleep);
    net->before_sleep.data = net;
    return net;
}

struct net *net_new_server(uv_loop_t *loop, const void *identity, size_t size,
                           struct failure *failure)
{
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    if (tls && !identity_install(tls, identity, size, failure)) {
        SSL_CTX_free(tls);
        return NULL;
    }
    return net_new(loop, tls, failure);
}

struct net *net_new_client(uv_loop_t *loop, struct failure *failure)
{
    return net_new(loop, SSL_CTX_new(TLS_client_method()), failure);
}

uv_loop_t *net_loop(const struct net *net)
{
    return net->before_sleep.loop;
}

struct digest net_fingerprint(const struct net *net)
{
    return identity_fingerprint(SSL_CTX_get0_certificate(net->tls));
}

SSL *net_new_session(struct net *net)
{
    SSL *session = SSL_new(net->tls);
    BIO *bio = BIO_new(net->bio_method);
    if (!session || !bio)
        abort();
    BIO_set_data(bio, net);
    BIO_set_init(bio, 1);
    SSL_set_bio(session, bio, bio);
    return session;
}

static void attend_due(uv_prepare_t *handle)
{
    struct net *net = handle->data;
    while (net->due) {
        /* Turned round, so that the first to be marked is the first to be served. */
        struct stream *first = NULL;
        for (struct stream *stream; (stream = net->due); first = stream) {
            net->due = stream->next_due;
            stream->next_due = first;
        }
        for (struct stream *stream; (stream = first);) {
            first = stream->next_due;
            stream->is_due = false;
            stream_attend(stream);
        }
    }
    uv_prepare_stop(handle);
}

void net_mark_due(struct stream *stream)
{
    struct net *net = stream->net;
    if (stream->is_due || stream->state == STATE_DEAD)
        return;
    stream->is_due = true;
    stream->next_due = net->due;
    net->due = stream;
    uv_prepare_start(&net->before_sleep, attend_due);
}

static void net_free(uv_handle_t *handle)
{
    struct net *net = handle->data;
    SSL_CTX_free(net->tls);
    BIO_meth_free(net->bio_method);
    buf_free(&net->sealed);
    free(net);
}

static void close_if_unused(struct net *net)
{
    if (net->closing && net->stream_count == 0)
        uv_close((uv_handle_t *)&net->before_sleep, net_free);
}

void net_forget_stream(struct stream *stream)
{
    struct net *net = stream->net;
    for (struct stream **link = &net->due; stream->is_due && *link; link = &(*link)->next_due) {
        if (*link == stream) {
            *link = stream->next_due;
            break;
        }
    }
    net->stream_count--;
    close_if_unused(net);
}

void net_close(struct net *net)
{
    net->closing = true;
    close_if_unused(net);
}
