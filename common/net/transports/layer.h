/* What every transport that lies on top of another has in common: TLS, a WebSocket, and the
 * handshake under a client's WebSocket. A kind puts a `struct layer` first in its struct, and names
 * the functions here in its tables wherever it has nothing to add. Private to the module. */
#pragma once

#include "common/net/internal.h"
#include "common/net/transports/transport.h"

enum layer_state {
    LAYER_OPENING, /* Its user has yet to hear that it has opened. */
    LAYER_OPEN,
    LAYER_INPUT_ENDED,
    LAYER_FAILED,
    LAYER_RELEASED, /* By its user. */
};

struct layer {
    struct transport transport;
    struct transport *lower;
    struct net *net;
    enum layer_state state;
    void (*clear)(struct layer *layer); /* Frees what the kind holds, but not its struct. */
    struct net_task freeing;
};

void layer_init(struct layer *layer, struct net *net, struct transport *lower,
                const struct transport_ops *ops, void (*clear)(struct layer *layer));
/* It is freed before the loop sleeps, and not at once, since its user may be inside a handler. */
void layer_release(struct layer *layer);

/* Operations, which go down to the lower transport. */
void layer_set_reading(struct transport *transport, bool reading);
void layer_write(struct transport *transport, const char *bytes, size_t size);
bool layer_is_backed_up(const struct transport *transport);
void layer_close(struct transport *transport);
void layer_abort(struct transport *transport);

/* Handlers for the lower transport, whose user is the layer. They go up if its state allows. */
void layer_end_input(void *user, const char *why);
void layer_on_drained(void *user);
void layer_on_write_refused(void *user, const char *why);
void layer_fail(void *user, enum stream_end end, const char *why);
