/* What the streams of one loop share: the TLS settings, the buffers, and the sending of all that
 * has been queued just before the loop sleeps. A program has one, however many streams it has. */
#pragma once

#include <openssl/types.h>
#include <uv.h>

#include "common/net/crypto.h"
#include "common/os/failure.h"

struct net;

/* Both have the process ignore SIGPIPE, and return null on failure. `identity` came from
 * identity_create(). */
struct net *net_new_server(uv_loop_t *loop, const void *identity, size_t size,
                           struct failure *failure);
struct net *net_new_client(uv_loop_t *loop, struct failure *failure);

/* For a client whose transports need no TLS. */
struct net *net_new_plain(uv_loop_t *loop);

uv_loop_t *net_loop(const struct net *net);
/* With a server's identity. */
const SSL_CTX *net_tls_context(const struct net *net);
/* For the handshakes from here on. A failure leaves the old one. */
bool net_replace_identity(struct net *net, const void *identity, size_t size,
                          struct failure *failure);
/* A server's own. */
struct digest net_fingerprint(const struct net *net);

/* It goes once its last stream and transport have, so run the loop afterwards. */
void net_close(struct net *net);
