/* What net.c, stream.c and stream_input.c know of each other. */
#pragma once

#include <openssl/ssl.h>

#include "common/base/buf.h"
#include "common/net/stream.h"

/* A stream gets one read of this size in each turn of the loop, so a flood delays nobody much. */
enum { NET_READ_BYTES = 16 << 10 };

struct net {
    uv_prepare_t before_sleep;
    SSL_CTX *tls;
    BIO_METHOD *bio_method;
    struct stream *due; /* The streams with work to do before the loop sleeps. */
    size_t stream_count;
    bool closing;

    /* Each stream's TLS reads from `unread` and writes to `sealed`. Both are empty between calls,
     * so an idle stream holds no buffer. */
    const char *unread;
    size_t unread_size;
    struct buf sealed;
    char received[NET_READ_BYTES];
};

enum stream_state { STATE_CONNECTING, STATE_HANDSHAKE, STATE_OPEN, STATE_LINGERING, STATE_DEAD };

struct stream {
    uv_tcp_t socket;
    uv_timer_t timer; /* Ends its yielding while it is open, and then its lingering. */
    struct net *net;
    const struct stream_kind *kind;
    void *owner;
    SSL *tls;
    enum stream_state state;
    int open_handles;

    struct buf input;      /* Plain text that has not been delivered. */
    size_t input_searched; /* How much of it is known to hold no line feed. */
    struct buf output;     /* Plain text that has not been sealed. */
    int writes_pending;
    uint64_t heard_at_ms;

    bool released; /* By its owner, who hears no more. */
    bool paused;
    bool yielding;  /* It has had its lines for this turn of the loop. */
    bool skipping;  /* The rest of a line that was too long. */
    bool peer_done; /* No more will come than is in `input`. */

    /* Once `why` is set, the stream ends before the loop sleeps. */
    const char *why;
    enum stream_end end;

    bool is_due;
    struct stream *next_due;
};

/* net.c */
SSL *net_new_session(struct net *net);
/* Has stream_attend() called before the loop sleeps. */
void net_mark_due(struct stream *stream);
void net_forget_stream(struct stream *stream);

/* stream.c */
void stream_attend(struct stream *stream);
void stream_fail(struct stream *stream, enum stream_end end, const char *why);
/* Writes what TLS has left in the net's `sealed`. */
void stream_transmit(struct stream *stream);

/* stream_input.c */
void stream_start_reading(struct stream *stream);
void stream_shake_hands(struct stream *stream);
void stream_deliver(struct stream *stream);
