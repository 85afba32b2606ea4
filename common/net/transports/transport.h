/* A transport carries bytes both ways, in order. A socket is one (socket.h), and TLS is one that
 * lies on top of any other (tls.h). A stream (stream.h) cuts a transport's bytes into lines.
 *
 * To add a kind, put a `struct transport` in its struct and fill in the operations; layer.h has
 * most of them for one that lies on another. They and the handlers all run on the loop's thread, so
 * bytes that another thread or process serves come through a socket pair and socket_adopt(). */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum stream_end {
    STREAM_UNREACHABLE, /* The connection was never made. */
    STREAM_NOT_TLS,     /* The peer failed the handshake, or hung up during it. */
    STREAM_HUNG_UP,     /* The peer closed. */
    STREAM_BROKEN,      /* A reset, a time-out, or bytes that TLS refused. */
    STREAM_OVERFLOWED,  /* The peer does not read, and the queue is full. */
};

/* What a transport tells its user. Every `why` is a few words of static text. */
struct transport_handler {
    /* These four come from the loop, and may call any operation. */
    void (*opened)(void *user);
    /* The bytes last for the call. So that a flood delays nobody, a turn of the loop brings one
     * helping of some kilobytes. A size of 0 is only a sign of life, and may precede `opened`. */
    void (*received)(void *user, const char *bytes, size_t size);
    /* No more will be received. `why` is null where the peer closed cleanly. */
    void (*input_ended)(void *user, const char *why);
    /* It was backed up, and is no more. */
    void (*drained)(void *user);

    /* These two may also come from inside an operation, so they must only take note. */
    /* A write found that the peer has closed. Its last bytes may still be there to read. */
    void (*write_refused)(void *user, const char *why);
    /* Nothing more can be done but to abort it. */
    void (*failed)(void *user, enum stream_end end, const char *why);
};

struct transport;

struct transport_ops {
    /* Until this, no handler is called. It begins by reading. */
    void (*start)(struct transport *transport);
    /* Back-pressure: while it does not read, nothing is received. */
    void (*set_reading)(struct transport *transport, bool reading);
    /* Once it has opened. It takes all of the bytes, and keeps a copy of what cannot leave yet. */
    void (*write)(struct transport *transport, const char *bytes, size_t size);
    /* Whether it has such a copy. A user bounds its memory by not writing until `drained`. */
    bool (*is_backed_up)(const struct transport *transport);
    /* After either, no handler is called, and the transport frees itself and those under it.
     * Closing is for one that has opened, and gives the last bytes a moment to arrive. */
    void (*close)(struct transport *transport);
    void (*abort)(struct transport *transport);
};

struct transport {
    const struct transport_ops *ops;
    const struct transport_handler *handler;
    void *user;
};

static inline void transport_start(struct transport *transport,
                                   const struct transport_handler *handler, void *user)
{
    transport->handler = handler;
    transport->user = user;
    transport->ops->start(transport);
}
