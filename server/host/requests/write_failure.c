#include "server/host/requests/write_failure.h"

#include "common/base/mem.h"
#include "server/host/connections/output.h"
#include "server/host/requests/dispatch.h"

enum { NOTICE_EVERY_MS = 5000 };

static void tell_everyone(struct host *host, const char *text)
{
    struct reply notice = {.type = REPLY_NOTICE, .notice = text};
    struct connection *connection;
    TAILQ_FOREACH (connection, &host->connections, link)
        if (connection->account.id || connection->wait_count)
            output_urgently(connection, &notice);
}

/* The reason stays in the log, since it may name the host's files. */
static void remind(uv_timer_t *timer)
{
    tell_everyone(CONTAINER_OF(timer, struct host, write_failure_timer),
                  "The server cannot write to its disk, so play is paused. Nothing is lost, and "
                  "it goes on by itself once the host has made room.");
}

void write_failure_changed(void *context, const char *why)
{
    struct host *host = context;
    if (host->stopping)
        return;
    if (why) {
        if (!uv_is_active((uv_handle_t *)&host->write_failure_timer))
            uv_timer_start(&host->write_failure_timer, remind, 0, NOTICE_EVERY_MS);
        return;
    }
    uv_timer_stop(&host->write_failure_timer);
    tell_everyone(host, "The server can write again, and play goes on.");

    struct connection *next = TAILQ_FIRST(&host->connections);
    for (struct connection *connection; (connection = next);) {
        next = TAILQ_NEXT(connection, link);
        if (connection->stalled)
            dispatch_again(connection);
    }
}
