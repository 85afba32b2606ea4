/* A TLS 1.3 connection that carries lines, for either end. Handlers are called from the loop, never
 * from inside one of these functions, and may call any of them. */
#pragma once

#include "common/net/address.h"
#include "common/net/net.h"

struct stream;

enum stream_end {
    STREAM_UNREACHABLE, /* The connection was never made. */
    STREAM_NOT_TLS,     /* The peer failed the handshake, or hung up during it. */
    STREAM_HUNG_UP,     /* The peer closed. */
    STREAM_BROKEN,      /* A reset, a time-out, or bytes that TLS refused. */
    STREAM_OVERFLOWED,  /* The peer does not read, and the queue is full. */
};

/* How one kind of owner uses its streams. It outlives them, as a `static const` does. */
struct stream_kind {
    size_t line_bytes_max;  /* Of a line that comes in, without its line feed. */
    size_t queue_bytes_max; /* Of output that waits behind what is being sent. */

    /* The handshake is done. May be null. */
    void (*ready)(void *owner);
    /* The line ends in a NUL instead of its line feed, and lasts for the call. */
    void (*line)(void *owner, char *line, size_t size);
    /* A line has passed the limit. The rest of it is skipped, unless the owner closes. */
    void (*too_long)(void *owner);
    /* All that was sent has gone to the kernel, after some had to wait. May be null. */
    void (*drained)(void *owner);
    /* The stream is gone, and must not be used in or after this call. `why` is a few words, such
     * as "connection refused". It never comes once the owner has closed or aborted. */
    void (*ended)(void *owner, enum stream_end end, const char *why);

    /* After so many lines, the loop's other work has a turn before the next. 0 is no limit. */
    int lines_per_turn_max;
};

/* For a listener's connection callback. Null if the peer has already gone. */
struct stream *stream_accept(struct net *net, uv_stream_t *listener, const struct stream_kind *kind,
                             void *owner);
/* No certificate is refused: in `ready`, the owner judges stream_fingerprint() before sending. */
struct stream *stream_connect(struct net *net, const struct sockaddr *to,
                              const struct stream_kind *kind, void *owner);

struct address stream_peer(const struct stream *stream);
/* The server's, on a ready stream that came from stream_connect(). */
struct digest stream_fingerprint(const struct stream *stream);

/* Queues whole lines, line feeds included. All that is queued in one turn of the loop leaves in one
 * write, before the loop sleeps. */
void stream_send(struct stream *stream, const char *lines, size_t size);
/* Writes now, for an owner about to do something slow. */
void stream_flush(struct stream *stream);
/* Bytes that the kernel has not taken yet. */
size_t stream_queued(const struct stream *stream);

/* Back-pressure: no line is delivered from the pause to the resume, and the peer is not read. */
void stream_pause(struct stream *stream);
void stream_resume(struct stream *stream);
/* Loop time, in milliseconds, at which the last bytes came, or the stream was made. */
uint64_t stream_heard_at_ms(const struct stream *stream);

/* After either, the stream must not be used and no handler is called. Closing gives the last lines
 * up to a second to arrive; aborting drops them. */
void stream_close(struct stream *stream);
void stream_abort(struct stream *stream);
