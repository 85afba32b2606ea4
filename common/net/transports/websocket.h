/* A WebSocket as a transport on top of any other, at either end, from the end of its handshake.
 * libwebsockets needs a socket of its own, so it could carry neither this in our TLS nor the
 * reverse. An idle one holds no buffer. */
#pragma once

#include "common/net/net.h"
#include "common/net/transports/transport.h"
#include "common/net/transports/websocket_frames.h"

enum { WEBSOCKET_KEY_BYTES = 25, WEBSOCKET_ACCEPT_BYTES = 29 };

/* Works out Sec-WebSocket-Accept from Sec-WebSocket-Key. False where that is not a key. */
bool websocket_accept_key(const char *key, char accept[static WEBSOCKET_ACCEPT_BYTES]);

struct websocket_options {
    enum websocket_role role;
    /* Each write leaves as one frame of this kind: text or binary. Both are received. */
    enum websocket_opcode opcode;
    /* What was received behind the handshake. */
    const char *early;
    size_t early_size;
};

/* Takes `lower`, which either opens only after the handshake and has not been started, or has
 * carried the handshake already. It may be called from inside that transport's `received`; then
 * start, abort or dismiss the result before returning to the loop. */
struct transport *websocket_wrap(struct net *net, struct transport *lower,
                                 const struct websocket_options *options);
/* In place of starting one whose handshake is done: sends one message, and closes. */
void websocket_dismiss(struct transport *transport, const char *message, size_t size);
