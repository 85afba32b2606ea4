/* The client's end of a WebSocket, with its handshake (RFC 6455, section 4.1). It is how the game's
 * own TLS gets through a tunnel or a reverse proxy that carries only HTTP. */
#pragma once

#include "common/net/net.h"
#include "common/net/origin.h"
#include "common/net/transports/transport.h"

/* Takes `lower`, which has not been started, and asks `origin` for `path` over it. The transport
 * opens once the server has agreed, and sends binary frames. A refusal is STREAM_NOT_TLS. */
struct transport *websocket_connect(struct net *net, struct transport *lower,
                                    const struct origin *origin, const char *path);
