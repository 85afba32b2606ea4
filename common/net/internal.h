/* What a net lends to its sockets, TLS layers and streams. */
#pragma once

#include <openssl/ssl.h>
#include <sys/queue.h>

#include "common/base/buf.h"
#include "common/net/net.h"

/* A socket gets one read of this size in each turn of the loop, so a flood delays nobody much. */
enum { NET_READ_BYTES = 16 << 10 };

/* Work to do just before the loop sleeps. */
struct net_task {
    void (*run)(struct net_task *task);
    bool is_due;
    TAILQ_ENTRY(net_task) link;
};

struct net {
    uv_prepare_t before_sleep;
    TAILQ_HEAD(, net_task) due;
    size_t reference_count;

    SSL_CTX *tls;
    BIO_METHOD *bio_method; /* Null until the first TLS layer. */
    bool is_server;

    /* Shared, so that an idle connection holds no buffer. */
    struct buf spare_plain;
    struct buf spare_sealed;
    char received[NET_READ_BYTES];
};

/* Tasks run in the order of asking. Asking again for one that is due does nothing. */
void net_defer(struct net *net, struct net_task *task);
void net_cancel(struct net *net, struct net_task *task);

/* Keeps the net in memory until net_release(), and returns it. */
struct net *net_retain(struct net *net);
void net_release(struct net *net);
