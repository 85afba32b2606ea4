#include "common/net/net.h"

#include <signal.h>

#include "common/base/mem.h"
#include "common/net/identity.h"
#include "common/net/internal.h"

static bool configure(SSL_CTX *tls)
{
    SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS);
    /* Nothing is resumed at this level, so tickets would only cost time and memory. */
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    /* Groups are named since a system's default may be P-384, at nine times the cost. */
    return SSL_CTX_set_num_tickets(tls, 0) && SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION) &&
           SSL_CTX_set_max_proto_version(tls, 0) && SSL_CTX_set1_groups_list(tls, "X25519:P-256");
}

struct net *net_new_plain(uv_loop_t *loop)
{
    signal(SIGPIPE, SIG_IGN);
    struct net *net = mem_alloc(1, sizeof *net);
    net->reference_count = 1;
    TAILQ_INIT(&net->due);
    uv_prepare_init(loop, &net->before_sleep);
    net->before_sleep.data = net;
    return net;
}

/* Takes over `tls`. */
static struct net *net_new(uv_loop_t *loop, SSL_CTX *tls, bool is_server, struct failure *failure)
{
    if (!tls || !configure(tls)) {
        SSL_CTX_free(tls);
        failure_set(failure, "OpenSSL cannot set up TLS 1.3; check its configuration");
        return NULL;
    }
    struct net *net = net_new_plain(loop);
    net->tls = tls;
    net->is_server = is_server;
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
    return net_new(loop, tls, true, failure);
}

struct net *net_new_client(uv_loop_t *loop, struct failure *failure)
{
    return net_new(loop, SSL_CTX_new(TLS_client_method()), false, failure);
}

uv_loop_t *net_loop(const struct net *net)
{
    return net->before_sleep.loop;
}

const SSL_CTX *net_tls_context(const struct net *net)
{
    return net->tls;
}

bool net_replace_identity(struct net *net, const void *identity, size_t size,
                          struct failure *failure)
{
    return identity_install(net->tls, identity, size, failure);
}

struct digest net_fingerprint(const struct net *net)
{
    return identity_fingerprint(SSL_CTX_get0_certificate(net->tls));
}

static void run_tasks(uv_prepare_t *handle)
{
    struct net *net = handle->data;
    for (struct net_task *task; (task = TAILQ_FIRST(&net->due));) {
        net_cancel(net, task);
        task->run(task);
    }
    uv_prepare_stop(handle);
}

void net_defer(struct net *net, struct net_task *task)
{
    if (task->is_due)
        return;
    task->is_due = true;
    TAILQ_INSERT_TAIL(&net->due, task, link);
    uv_prepare_start(&net->before_sleep, run_tasks);
}

void net_cancel(struct net *net, struct net_task *task)
{
    if (task->is_due)
        TAILQ_REMOVE(&net->due, task, link);
    task->is_due = false;
}

static void net_free(uv_handle_t *handle)
{
    struct net *net = handle->data;
    SSL_CTX_free(net->tls);
    BIO_meth_free(net->bio_method);
    buf_free(&net->spare_plain);
    buf_free(&net->spare_sealed);
    free(net);
}

struct net *net_retain(struct net *net)
{
    net->reference_count++;
    return net;
}

void net_release(struct net *net)
{
    if (--net->reference_count == 0)
        uv_close((uv_handle_t *)&net->before_sleep, net_free);
}

void net_close(struct net *net)
{
    net_release(net);
}
