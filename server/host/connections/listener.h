/* The game's port. Each socket that it accepts is handed on, with TLS on top. */
#pragma once

#include "common/net/net.h"
#include "common/net/transport.h"
#include "server/host/connections/peer_identity.h"

struct listener;

struct listener_options {
    struct net *net;
    const char *number; /* The address to listen on, or null for all of them. */
    int port;           /* 0 picks a free one. */
    /* Takes the transport, which has not been started. */
    void (*on_accepted)(void *context, struct transport *transport,
                        const struct peer_identity *peer);
    void *context;
};

/* Null on failure. */
struct listener *listener_open(const struct listener_options *options, struct failure *failure);
void listener_close(struct listener *listener);
struct address listener_address(const struct listener *listener);
