/* One attempt to reach an address: the lookup, then each of its sockets in turn, with time-outs.
 *
 * Behind an https:// link there may be the server itself, or a tunnel or proxy that carries only
 * HTTP. The direct way is tried first. Where a web server answers instead, the same pinned TLS goes
 * inside a WebSocket inside HTTPS, and later attempts start with that. */
#pragma once

#include "common/net/lookup.h"
#include "common/net/stream.h"

/* The owner fills in the first part, initialises the timer, and closes it at the end. */
struct dial {
    struct net *net;
    const struct address *address;
    const struct stream_kind *kind;
    void *owner; /* Of the streams too. */
    /* `resolved` is false if it was the lookup that failed. The dial has stopped. */
    void (*failed)(void *owner, bool resolved, enum stream_end end, const char *why);
    int beat_ms; /* The time-outs are counted in these. */
    bool is_https;
    uv_timer_t timer;

    bool by_websocket;
    int beats;
    struct lookup *lookup;
    struct lookup_result *sockets;
    int sockets_tried;
    struct stream *stream; /* The one that is being tried. */
};

void dial_start(struct dial *dial);
/* From the stream's `ready` handler: the dial is over, and the stream is the owner's. Null where a
 * web server answered, and the dial goes on. */
struct stream *dial_take_stream(struct dial *dial);
/* From the `ended` handler of a stream that was never ready. */
void dial_try_next(struct dial *dial, enum stream_end last_end, const char *last_why);
/* It need not have started. */
void dial_stop(struct dial *dial);
