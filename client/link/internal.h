/* What link.c, which keeps the connection, and session.c, which talks over it, know of each other.
 */
#pragma once

#include "client/link/link.h"
#include "client/link/lookup.h"
#include "client/session/act_queue.h"
#include "common/net/stream.h"

/* In the order in which a link goes through them. */
enum phase {
    PHASE_ENDED,
    PHASE_DORMANT, /* Hung up, since a server keeps no idle stranger. It dials on demand. */
    PHASE_BACKING_OFF,
    PHASE_DIALLING,
    PHASE_ANONYMOUS,
    PHASE_LOGGING_IN,
    PHASE_RESUMING, /* Welcomed, and waiting for the run's full view. */
    PHASE_LOGGED_IN,
};

struct link {
    struct link_options options;
    const struct link_handlers *handlers;
    void *owner;
    enum phase phase;
    enum link_state told; /* The state that the owner last heard of. */
    uv_timer_t timer;     /* The beat, or the backoff. */

    struct lookup *lookup;
    struct lookup_result *sockets; /* While dialling. */
    int sockets_tried;
    struct stream *stream;
    bool has_met; /* The server, whose fingerprint no reconnection may change. */
    struct digest fingerprint;
    int failed_attempts;
    bool heard_sense; /* Ever: a line that is a message, and one that is none. */
    bool heard_nonsense;

    uint64_t heard_at_ms; /* As of the last beat. */
    int silent_beats;
    int pongs_due;
    int own_pong_in; /* Which of those answers our own ping, from 1; or 0. */
    uint64_t pinged_at_ms;

    char name[NAME_BYTES];
    bool was_welcomed;
    struct buf waiting;  /* Requests made while the link was down. */
    struct buf question; /* The unanswered request of a link without a name, safe to repeat. */
    struct act_queue queue;
};

/* link.c */
void link_dial(struct link *link);
/* Hangs up, and tries again later if that makes sense. */
void link_lose(struct link *link, const char *reason);
void link_end(struct link *link, const char *reason);
void link_announce_online(struct link *link);

/* session.c */
void session_begin(struct link *link);
void session_hear(struct link *link, struct reply *reply);
void session_ping(struct link *link);
/* Whether it has no name and no question, so that a lost connection is no loss. */
bool session_is_idle(const struct link *link);
