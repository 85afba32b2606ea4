#include "server/host/connections/connection.h"

#include "common/base/mem.h"
#include "common/net/socket.h"
#include "common/net/tls.h"
#include "common/os/log.h"
#include "server/host/connections/output.h"
#include "server/host/requests/dispatch.h"
#include "server/host/requests/login.h"

/* So one client's flood of requests adds little to the wait for another's action. */
enum { REQUESTS_PER_TURN_MAX = 4 };

static void on_ready(void *owner)
{
    static const char text[] = "The server has no room for another connection from your address "
                               "just now. Close one, or try again in a minute.";
    struct connection *connection = owner;
    if (!connection->turned_away)
        return;
    output_error(connection, "too_many", NULL, text);
    connection_dismiss(connection, "too_many", true, text);
}

static void on_line(void *owner, char *line, size_t size)
{
    dispatch_line(owner, line, size);
}

static void on_too_long(void *owner)
{
    output_error(owner, "too_long", NULL, "A line has at most 4096 bytes.");
    connection_close(owner);
}

static void finish_if_done(struct connection *connection)
{
    if (connection->stream || connection->wait_count)
        return;
    TAILQ_INSERT_TAIL(&connection->host->finished, connection, link);
    host_sweep_soon(connection->host);
}

static void leave_game(struct connection *connection)
{
    struct host *host = connection->host;
    if (connection->closed)
        return;
    connection->closed = true;
    login_end(connection);
    TAILQ_REMOVE(&host->connections, connection, link);
    host->connection_count--;
    if (connection->stalled) {
        connection->stalled = false;
        connection->wait_count--;
    }
}

static void lose_stream(struct connection *connection)
{
    connection->stream = NULL;
    leave_game(connection);
    output_discard(connection);
    finish_if_done(connection);
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    struct connection *connection = owner;
    if (connection->account.id && end != STREAM_HUNG_UP)
        log_info("%s's connection broke: %s", connection->account.name, why);
    lose_stream(connection);
}

struct connection *connection_accept(struct host *host)
{
    static const struct stream_kind kind = {.line_bytes_max = REQUEST_BYTES_MAX,
                                            .queue_bytes_max = OUTPUT_BYTES_MAX,
                                            .lines_per_turn_max = REQUESTS_PER_TURN_MAX,
                                            .ready = on_ready,
                                            .line = on_line,
                                            .too_long = on_too_long,
                                            .ended = on_ended};
    struct connection *connection = mem_alloc(1, sizeof *connection);
    connection->host = host;
    struct transport *socket =
        socket_accept(host->net, (uv_stream_t *)&host->listener, &connection->peer);
    if (!socket) {
        free(connection);
        return NULL;
    }
    connection->stream = stream_open(host->net, tls_wrap(host->net, socket), &kind, connection);
    connection->usage = address_usage_connect(&host->usages, &connection->peer, uv_now(host->loop));
    TAILQ_INSERT_TAIL(&host->connections, connection, link);
    host->connection_count++;
    login_expect(connection);
    return connection;
}

void connection_wait(struct connection *connection)
{
    connection->wait_count++;
    if (connection->stream)
        stream_pause(connection->stream);
}

bool connection_resume(struct connection *connection)
{
    connection->wait_count--;
    if (connection->closed) {
        finish_if_done(connection);
        return false;
    }
    if (connection->wait_count == 0)
        stream_resume(connection->stream);
    return true;
}

void connection_close(struct connection *connection)
{
    if (connection->closed)
        return;
    leave_game(connection);
    stream_pause(connection->stream);
    if (!connection->held.size)
        connection_drained(connection);
}

void connection_dismiss(struct connection *connection, const char *reason, bool retry,
                        const char *text)
{
    output_reply(connection, &(struct reply){.type = REPLY_BYE, .bye = {reason, text, retry}});
    connection_close(connection);
}

void connection_abort(struct connection *connection)
{
    if (!connection->stream)
        return;
    stream_abort(connection->stream);
    lose_stream(connection);
}

void connection_drained(struct connection *connection)
{
    if (!connection->closed && !connection->overflowed)
        return;
    stream_close(connection->stream);
    lose_stream(connection);
}

void connection_sweep(struct host *host)
{
    struct connection *next = TAILQ_FIRST(&host->finished);
    TAILQ_INIT(&host->finished);
    for (struct connection *connection; (connection = next);) {
        next = TAILQ_NEXT(connection, link);
        address_usage_disconnect(&host->usages, connection->usage);
        VEC_FREE(&connection->unfinished);
        free(connection);
    }
}
