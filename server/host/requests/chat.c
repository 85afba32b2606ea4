#include "server/host/requests/chat.h"

#include "server/host/connections/output.h"
#include "server/host/runs/run.h"

static void tell_party(const struct run *run, const struct buf *line)
{
    VEC_EACH (struct member *, member, &run->members) {
        if ((*member)->player)
            output_send((*member)->player, run->ticket, line);
        VEC_EACH (struct connection *, watcher, &(*member)->watchers)
            output_send(*watcher, run->ticket, line);
    }
}

static void tell_lobby(struct host *host, const struct buf *line)
{
    struct connection *listener;
    TAILQ_FOREACH (listener, &host->outside, outside_link)
        output_send(listener, 0, line);
}

void chat_handle_say(struct connection *connection)
{
    struct host *host = connection->host;
    int per_second = host->options.limits.chat_lines_per_second;
    struct rate rate = {.count = per_second, .period_ms = SECOND_MS, .burst = per_second};
    if (!*connection->request.text) {
        output_refuse(connection, "bad_message", "There is nothing in that line to say.");
        return;
    }
    if (!token_bucket_take(&connection->chat_lines, rate, 1, uv_now(host->loop))) {
        output_refuse(connection, "too_fast", "You can say %d lines a second. Wait a moment.",
                      per_second);
        return;
    }

    struct reply reply = {.type = REPLY_CHAT,
                          .chat = {.from = connection->account.name,
                                   .text = connection->request.text,
                                   .to = connection->run ? "party" : "lobby"}};
    struct buf line = {0};
    reply_write(&line, &reply);
    if (connection->run)
        tell_party(connection->run, &line);
    else
        tell_lobby(host, &line);
    buf_free(&line);
}
