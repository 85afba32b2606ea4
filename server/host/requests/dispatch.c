#include "server/host/requests/dispatch.h"

#include "common/base/geom.h"
#include "common/base/str.h"
#include "server/host/requests/boards.h"
#include "server/host/requests/handlers.h"
#include "server/host/requests/login.h"
#include "server/host/sessions/lobby.h"
#include "server/league/league.h"
#include "server/store/store.h"

enum needs {
    NEEDS_LOGIN = 1,
    NEEDS_RUN = 2 | NEEDS_LOGIN,     /* As a player or a spectator. */
    NEEDS_CHARACTER = 4 | NEEDS_RUN, /* As a player. */
    NEEDS_WRITER = 8,                /* It stalls while writes are failing. */
    NEEDS_KEY = 16,                  /* A login, or a `hello` that was made aside. */
};

struct handler {
    void (*handle)(struct session *session);
    unsigned needs;
    int cost; /* In requests, as the rate limit counts them. Actions have a limit of their own. */
};

/* Whoever keeps on past this many refusals is sent away, since even refusing has its cost. */
static const struct rate refusal_rate = {.count = 200, .period_ms = SECOND_MS, .burst = 2000};

static void handle_ping(struct session *session)
{
    session_reply(session, &(struct reply){.type = REPLY_PONG});
}

static const struct handler handlers[REQUEST_TYPE_COUNT] = {
    [REQUEST_HELLO] = {login_handle_hello, NEEDS_WRITER, 1},
    [REQUEST_LOBBY] = {lobby_handle, NEEDS_LOGIN | NEEDS_WRITER, 5},
    [REQUEST_NEW] = {new_run_handle, NEEDS_LOGIN | NEEDS_WRITER, 10},
    [REQUEST_JOIN] = {party_handle_join, NEEDS_LOGIN | NEEDS_WRITER, 10},
    [REQUEST_LEAVE] = {party_handle_leave, NEEDS_LOGIN | NEEDS_WRITER, 5},
    [REQUEST_ACT] = {play_handle_act, NEEDS_CHARACTER | NEEDS_WRITER, 0},
    [REQUEST_SYNC] = {play_handle_sync, NEEDS_RUN, 2},
    [REQUEST_WATCH] = {watch_handle, NEEDS_LOGIN | NEEDS_WRITER, 5},
    [REQUEST_LOOK] = {play_handle_look, NEEDS_RUN, 1},
    [REQUEST_SAY] = {chat_handle_say, NEEDS_LOGIN, 1},
    [REQUEST_SCORES] = {boards_handle_query, 0, 4},
    [REQUEST_PING] = {handle_ping, 0, 1},
    [REQUEST_LINK] = {device_link_handle, NEEDS_LOGIN | NEEDS_WRITER, 40},
    [REQUEST_WHOSE] = {device_link_handle_whose, NEEDS_WRITER, 40},
    [REQUEST_PASS] = {pass_handle, NEEDS_KEY | NEEDS_WRITER, 20},
    [REQUEST_REMOVE] = {party_handle_remove, NEEDS_CHARACTER | NEEDS_WRITER, 10},
    [REQUEST_ADMIT] = {party_handle_admit, NEEDS_CHARACTER | NEEDS_WRITER, 10},
    [REQUEST_RECAP] = {recap_handle, NEEDS_RUN, 1},
    [REQUEST_ABANDON] = {abandon_handle, NEEDS_LOGIN | NEEDS_WRITER, 10},
    [REQUEST_LEAGUE] = {league_handle_choice, NEEDS_LOGIN | NEEDS_WRITER, 20},
    [REQUEST_MEMBER] = {NULL, NEEDS_WRITER, 1},
    [REQUEST_REPLAY] = {boards_handle_query, 0, 1},
};

static bool is_within_rate(struct dispatch *dispatch, struct session *session, int cost,
                           const char *re)
{
    const struct host_limits *limits = &session->services->options->limits;
    uint64_t now_ms = uv_now(session->services->loop);
    int per_second = cost ? limits->requests_per_second : limits->actions_per_second;
    struct rate rate = {per_second, SECOND_MS, int_max(2 * per_second, cost)};
    struct token_bucket *bucket = cost ? &dispatch->requests : &dispatch->actions;
    if (token_bucket_take(bucket, rate, int_max(cost, 1), now_ms))
        return true;

    if (token_bucket_take(&dispatch->refusals, refusal_rate, 1, now_ms))
        session_error(session, "too_fast", re, "That came too fast. Wait a moment, and resend.");
    else
        session_dismiss(session, "too_fast", true, "Your client kept sending too fast.");
    return false;
}

static bool has(const struct handler *handler, enum needs needs)
{
    return (handler->needs & needs) == needs;
}

/* A local server starts just before it is asked, when it has yet to hear from its league. */
static bool awaits_league(const struct session *session)
{
    const struct request *request = &session->request;
    return !league_is_settled(session->services->league) &&
           ((request->type == REQUEST_NEW && request->options.daily) ||
            (request->type == REQUEST_SCORES && str_equal(request->query.board, "league")));
}

static void handle(struct dispatch *dispatch, struct session *session)
{
    const struct handler *handler = &handlers[session->request.type];
    if ((has(handler, NEEDS_LOGIN) && !session->account.id) ||
        (has(handler, NEEDS_KEY) && !session->key)) {
        session_refuse(session, "bad_message", "Log in with hello first.");
    } else if (has(handler, NEEDS_RUN) && !session->run) {
        session_refuse(session, "not_playing", "You are in no run. Start or join one first.");
    } else if (has(handler, NEEDS_CHARACTER) && session->watching) {
        session_refuse(session, "not_playing", "You are only watching. Join the run to play.");
    } else if ((has(handler, NEEDS_WRITER) && store_write_error(session->services->store)) ||
               awaits_league(session)) {
        dispatch->stalled = true;
        connection_wait(session->connection);
    } else if (session->request.type == REQUEST_MEMBER) {
        dispatch->league_call = league_handle_member(session);
    } else {
        handler->handle(session);
    }
}

void dispatch_line(struct dispatch *dispatch, struct session *session, const char *line,
                   size_t size)
{
    if (dispatch->league_call) {
        call_receive(dispatch->league_call, line, size);
        return;
    }
    struct request *request = &session->request;
    struct request_fault fault;
    if (request_read(line, size, request, &fault)) {
        if (is_within_rate(dispatch, session, handlers[request->type].cost,
                           request_name(request->type)))
            handle(dispatch, session);
        return;
    }
    const char *re = *fault.re ? fault.re : NULL;
    if (is_within_rate(dispatch, session, 1, re))
        session_error(session, fault.code, re, fault.failure.text);
}

void dispatch_resume(struct dispatch *dispatch, struct session *session)
{
    if (!dispatch->stalled)
        return;
    dispatch->stalled = false;
    if (connection_resume(session->connection))
        handle(dispatch, session);
}

void dispatch_end(struct dispatch *dispatch, struct session *session)
{
    if (dispatch->league_call)
        call_end(dispatch->league_call);
    dispatch->league_call = NULL;
    dispatch_resume(dispatch, session);
}
