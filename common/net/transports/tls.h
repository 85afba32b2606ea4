/* TLS 1.3 as a transport on top of any other. It opens once the handshake is done. */
#pragma once

#include "common/net/net.h"
#include "common/net/transports/transport.h"

/* Takes `lower`, which has not been started. It is the server's end or the client's, as `net` is.
 * A client refuses no certificate: its user judges tls_fingerprint() before sending. */
struct transport *tls_wrap(struct net *net, struct transport *lower);
/* The same with other settings than the game's, such as those of HTTPS. It retains `context`. */
struct transport *tls_wrap_with(struct net *net, SSL_CTX *context, struct transport *lower);

/* The server's, at a client's end that has opened. */
struct digest tls_fingerprint(const struct transport *transport);
/* Whether that server's certificate looks like a Mischief server's, and not a web server's. Anyone
 * can make one that does, so this says what to speak, and not whom to trust. */
bool tls_meets_identity(const struct transport *transport);

/* A client's end toward a web server called `host`. Its certificate is not looked at, so what is
 * sent inside must protect itself. */
struct transport *tls_wrap_https(struct net *net, struct transport *lower, const char *host);
