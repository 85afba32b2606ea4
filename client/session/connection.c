#include "client/session/connection.h"

enum { BACKOFF_FIRST_MS = 100, BACKOFF_MAX_MS = 4000 };

uint64_t session_now_ms(const struct session *session)
{
    return session->driver.now_ms(session->driver.context);
}

bool session_is_idle(const struct session *session)
{
    return !*session->name && !session->question.size;
}

void session_schedule(struct session *session, uint64_t due_at_ms)
{
    session->due_at_ms = due_at_ms;
    uint64_t sooner = due_at_ms < session->finish_at_ms ? due_at_ms : session->finish_at_ms;
    session->driver.set_deadline(session->driver.context, sooner);
}

void session_connect(struct session *session)
{
    session->phase = PHASE_CONNECTING;
    session_schedule(session, SESSION_NO_DEADLINE);
    session->driver.connect(session->driver.context);
}

void session_hang_up(struct session *session, enum phase next)
{
    session->phase = next;
    session_schedule(session, SESSION_NO_DEADLINE);
    session->driver.hang_up(session->driver.context);
}

void session_tell(struct session *session, enum session_state state, const char *reason)
{
    session->told = state;
    session->handlers->state(session->owner, state, reason);
}

void session_stop(struct session *session)
{
    session->finish_at_ms = SESSION_NO_DEADLINE;
    session_hang_up(session, PHASE_ENDED);
}

void session_fail(struct session *session, const char *reason)
{
    if (session->phase == PHASE_ENDED)
        return;
    session_stop(session);
    session_tell(session, SESSION_CLOSED, reason);
}

/* Between half and all of a doubling delay, so that a restarted server's players spread out. */
static uint64_t next_backoff_ms(struct session *session)
{
    int doublings = int_min(session->failed_attempts++, 10);
    int longest = int_min(BACKOFF_FIRST_MS << doublings, BACKOFF_MAX_MS);
    return (uint64_t)(longest - rng_below(&session->rng, longest / 2));
}

void session_lost(struct session *session, const char *reason)
{
    if (session->phase < PHASE_CONNECTING)
        return;
    if (session->heard_nonsense && !session->heard_sense) {
        session_fail(session,
                     "what answers there is not a Mischief server; check the address and the port");
    } else if (session->phase == PHASE_ANONYMOUS && session_is_idle(session)) {
        session_hang_up(session, PHASE_DORMANT);
    } else if (!session->was_connected || session->options.no_reconnect) {
        session_fail(session, reason);
    } else {
        session_hang_up(session, PHASE_BACKING_OFF);
        session_schedule(session, session_now_ms(session) + next_backoff_ms(session));
        session_tell(session, SESSION_RECONNECTING, reason);
    }
}
