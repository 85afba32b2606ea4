/* A session's state, and the half of it that keeps a connection: connecting, hanging up, backing
 * off and the deadline. session.c talks over that connection. Private to the module. */
#pragma once

#include "client/session/act_queue.h"
#include "client/session/session.h"
#include "common/base/rng.h"

/* In the order in which a session goes through them. */
enum phase {
    PHASE_ENDED,
    PHASE_DORMANT, /* Hung up, since a server keeps no idle stranger. It connects on demand. */
    PHASE_BACKING_OFF,
    PHASE_CONNECTING,
    PHASE_ANONYMOUS,
    PHASE_LOGGING_IN,
    PHASE_RESUMING, /* Welcomed, and waiting for the run's full view. */
    PHASE_LOGGED_IN,
};

struct session {
    struct session_driver driver;
    struct session_options options;
    const struct session_handlers *handlers;
    void *owner;

    enum phase phase;
    enum session_state told; /* The state that the owner last heard of. */
    uint64_t due_at_ms;      /* The next beat, or the end of the backoff. */
    uint64_t finish_at_ms;   /* SESSION_NO_DEADLINE until session_finish(). */
    bool was_connected;
    int failed_attempts;
    struct rng rng;
    bool heard_sense; /* Ever: a line that is a message, and one that is none. */
    bool heard_nonsense;

    bool heard_traffic; /* Since the last beat. */
    int silent_beats;
    int pongs_due;
    int own_pong_in; /* Which of those answers our own ping, from 1; or 0. */
    uint64_t pinged_at_ms;

    char name[NAME_BYTES];
    bool was_welcomed;
    char pass[PASS_BYTES]; /* One that it logged in by or made, and the driver lacks; or "". */
    bool is_pass_due;      /* A `pass` waits for the login, since what is held goes by the name. */
    bool replaces_pass;
    struct buf waiting;  /* Requests made while the connection was down. */
    struct buf question; /* The unanswered request of a session without a name, safe to repeat. */
    struct act_queue queue;
};

uint64_t session_now_ms(const struct session *session);
/* Whether it has no name and no question, so that a lost connection is no loss. */
bool session_is_idle(const struct session *session);

/* Sets `due_at_ms`, and gives the driver the sooner of the two deadlines. */
void session_schedule(struct session *session, uint64_t due_at_ms);
void session_connect(struct session *session);
void session_hang_up(struct session *session, enum phase next);
/* Tells the owner of a state, even if it is the same. */
void session_tell(struct session *session, enum session_state state, const char *reason);
