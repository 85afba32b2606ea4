/* Lines over any transport, for either end, with bounded queues. Handlers are called from the loop,
 * never from inside one of these functions, and may call any of them. */
#pragma once

#include "common/net/address.h"
#include "common/net/net.h"
#include "common/net/transports/transport.h"

struct stream;

/* How one kind of owner uses its streams. It outlives them, as a `static const` does. */
struct stream_kind {
    size_t line_bytes_max;  /* Of a line that comes in, without its line feed. */
    size_t queue_bytes_max; /* Of output that waits behind what is being sent. */

    /* The transport has opened, after any handshake. May be null. */
    void (*ready)(void *owner);
    /* The line ends in a NUL instead of its line feed, and lasts for the call. */
    void (*line)(void *owner, char *line, size_t size);
    /* A line has passed the limit. The rest of it is skipped, unless the owner closes. */
    void (*too_long)(void *owner);
    /* The stream is gone, and must not be used in or after this call. `why` is a few words, such
     * as "connection refused". It never comes once the owner has closed or aborted. */
    void (*ended)(void *owner, enum stream_end end, const char *why);

    /* After so many lines, the loop's other work has a turn before the next. 0 is no limit. */
    int lines_per_turn_max;
};

/* Takes a transport that has not been started. */
struct stream *stream_open(struct net *net, struct transport *transport,
                           const struct stream_kind *kind, void *owner);

/* The server's, on a ready stream whose transport is a client's TLS. No certificate is refused, so
 * the owner must judge this before sending. */
struct digest stream_fingerprint(const struct stream *stream);
/* Likewise: see tls_meets_identity(). */
bool stream_meets_identity(const struct stream *stream);

/* Queues whole lines, line feeds included. All that is queued in one turn of the loop leaves in one
 * write, before the loop sleeps. */
void stream_send(struct stream *stream, const char *lines, size_t size);
/* Writes now, for an owner about to do something slow. */
void stream_flush(struct stream *stream);

/* Back-pressure: no line is delivered from the pause to the resume, and the peer is not read. */
void stream_pause(struct stream *stream);
void stream_resume(struct stream *stream);
/* Loop time, in milliseconds, at which the last bytes came, or the stream was made. */
uint64_t stream_heard_at_ms(const struct stream *stream);

/* After either, the stream must not be used and no handler is called. Closing gives the last lines
 * up to a second to arrive; aborting drops them. */
void stream_close(struct stream *stream);
void stream_abort(struct stream *stream);
