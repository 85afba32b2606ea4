/* `say`: to a run's players and spectators, or to the lobby. Nothing said is kept. */
#include "common/model/call.h"
#include "server/host/requests/handlers.h"
#include "server/host/runs/run.h"
#include "server/host/sessions/lobby.h"

/* One key says a call, and a key can be held down. */
enum { CALL_PERIOD_MS = 2 * SECOND_MS, CALL_BURST = 3 };

static void tell_party(const struct run *run, const struct buf *line)
{
    VEC_EACH (struct member *, member, &run->members) {
        if ((*member)->player)
            connection_send((*member)->player, run->last_write, line);
        VEC_EACH (struct connection *, watcher, &(*member)->watchers)
            connection_send(*watcher, run->last_write, line);
    }
}

void chat_handle_say(struct session *session)
{
    const struct services *services = session->services;
    int per_second = services->options->limits.chat_lines_per_second;
    struct rate rate = {.count = per_second, .period_ms = SECOND_MS, .burst = per_second};
    if (!*session->request.text) {
        session_refuse(session, "bad_message", "There is nothing in that line to say.");
        return;
    }
    struct rate call_rate = {
        .count = per_second > 0, .period_ms = CALL_PERIOD_MS, .burst = CALL_BURST};
    if (call_of(session->request.text) &&
        !token_bucket_take(&session->calls, call_rate, 1, uv_now(services->loop))) {
        session_refuse(session, "too_fast", "They heard you. Call again in a moment.");
        return;
    }
    if (!token_bucket_take(&session->chat_lines, rate, 1, uv_now(services->loop))) {
        session_refuse(session, "too_fast", "You can say %d lines a second. Wait a moment.",
                       per_second);
        return;
    }

    struct reply reply = {.type = REPLY_CHAT,
                          .chat = {.from = session->account.name,
                                   .text = session->request.text,
                                   .to = session->run ? "party" : "lobby"}};
    struct buf line = {0};
    reply_write(&line, &reply);
    if (session->run)
        tell_party(session->run, &line);
    else
        lobby_tell_all(services->lobby, &line);
    buf_free(&line);
}
