/* A client's conversation with one server, over however many connections it takes. It logs in,
 * numbers actions, notices silence, reconnects with backoff, and resumes with no action lost or
 * doubled. It does no I/O: a driver (driver.h) carries its lines and keeps its time.
 *
 * This is the side of its owner. Handlers are called only when the driver brings something, never
 * from inside one of these functions, and may call any of them but session_free(). */
#pragma once

#include "client/session/driver.h"
#include "common/proto/reply.h"
#include "common/proto/request.h"

enum { SESSION_BEAT_MS = 1500, SESSION_ACTS_MAX = 128, SESSION_FINISH_MS = 3000 };

struct session_options {
    bool no_reconnect;
    /* The login asks only for a `link`, so that it does not take over from an open game. */
    bool link_only;
    bool aside; /* Likewise, for `pass`. */
    /* Silence is checked at this pace: one silent beat sends a ping, and four end the connection.
     * 0 is SESSION_BEAT_MS. A negative one turns the check off, for load. */
    int beat_ms;
    /* For the backoff. Clients need different ones, or they all return to a server at once. */
    uint64_t seed;
};

enum session_state {
    /* The first time: it is connected, and not logged in. Later: play has resumed. */
    SESSION_ONLINE,
    SESSION_RECONNECTING,
    /* For good. A session that was never online does not retry. */
    SESSION_CLOSED,
    /* For good, as session_finish() asked. */
    SESSION_FINISHED,
};

/* They outlive the session, as a `static const` does. */
struct session_handlers {
    /* `reason` is "" when online or finished, and otherwise names the cause and any cure. */
    void (*state)(void *owner, enum session_state state, const char *reason);
    /* Every reply of a known type but `bye`, which changes the state instead. It is freed after
     * the call, so to keep it, copy and zero it. After a reconnection the welcome comes again. */
    void (*reply)(void *owner, struct reply *reply);
    void (*round_trip)(void *owner, int round_trip_ms); /* May be null. */
};

/* Copies the driver and the options, and asks the driver to connect. */
struct session *session_new(const struct session_driver *driver,
                            const struct session_options *options,
                            const struct session_handlers *handlers, void *owner);
/* Ends it once every action is answered, or after SESSION_FINISH_MS if that is sooner. */
void session_finish(struct session *session);
/* Hangs up for good. No handler is called afterwards. */
void session_stop(struct session *session);
/* It asks nothing more of the driver, so stop it first if the driver is to hang up. */
void session_free(struct session *session);

/* The answer is a welcome, or an error whose `re` is "hello", after which it may be called again.
 * It may come before the session is online, or long after. */
void session_log_in(struct session *session, const char *name);
/* The same, with the name's pass in its plain form. The driver is not asked to keep it. */
void session_log_in_by_pass(struct session *session, const char *name, const char *pass);

/* For any request but `hello` and `act`. One made while the connection is down waits for it. One
 * that was under way when it went down is not repeated.
 *
 * To a `pass` the session adds the one that it holds, and it has the driver remember a new one. */
void session_send(struct session *session, const struct request *request);

/* Numbers the action and sends it, again after a reconnection if need be. False, and nothing is
 * sent, with SESSION_ACTS_MAX unanswered. An `error` to one action drops those sent behind it. */
bool session_act(struct session *session, const struct command *command);
/* Up to date by the time that the reply handler sees an answer. */
int session_acts_unanswered(const struct session *session);

/* For a client that is about to be replaced, as by a page's reload: the unanswered actions as text.
 * A new session that is given it before it logs in resumes as if only the connection had gone. */
void session_save_acts(const struct session *session, struct buf *text);
void session_restore_acts(struct session *session, const char *text);
