/* The TLS settings of HTTPS: the server's own self-signed P-256 certificate, or one from files. */
#pragma once

#include <openssl/types.h>

#include "common/net/net.h"

struct certificate;

/* The paths outlive it. Where they are null, it presents the identity of `net`. Null on failure. */
struct certificate *certificate_open(const struct net *net, const char *chain_path,
                                     const char *key_path, struct failure *failure);
void certificate_free(struct certificate *certificate);

/* For a new connection. It first reloads files that have changed, and keeps the last sound pair
 * where they do not load. So there is no timer, and an idle server still sleeps. */
SSL_CTX *certificate_context(struct certificate *certificate);
