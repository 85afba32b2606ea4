#include "server/host/connections/output.h"

#include "server/host/runs/run.h"

/* With this much held, a connection's own requests wait, so that they alone never overflow it. */
enum { THROTTLE_BYTES = 64 << 10 };

void output_send(struct connection *connection, uint64_t ticket, const struct buf *lines)
{
    struct host *host = connection->host;
    if (connection->closed || connection->overflowed)
        return;
    size_t hold_count = connection->holds.count;
    if (!hold_count && ticket <= store_committed(host->store)) {
        stream_send(connection->stream, lines->bytes, lines->size);
        return;
    }
    if (connection->held.size > OUTPUT_BYTES_MAX) {
        connection->overflowed = true;
        return;
    }

    if (!hold_count)
        TAILQ_INSERT_TAIL(&host->holding, connection, holding_link);
    if (!hold_count || connection->holds.at[hold_count - 1].ticket < ticket)
        VEC_PUSH(&connection->holds)->ticket = ticket;
    buf_add(&connection->held, lines->bytes, lines->size);
    connection->holds.at[connection->holds.count - 1].end = connection->held.size;
    if (connection->held.size > THROTTLE_BYTES && !connection->throttled) {
        connection->throttled = true;
        connection_wait(connection);
    }
}

static const struct buf *encode(struct host *host, const struct reply *reply)
{
    buf_resize(&host->reply_line, 0);
    reply_write(&host->reply_line, reply);
    return &host->reply_line;
}

void output_reply(struct connection *connection, const struct reply *reply)
{
    uint64_t ticket = connection->run ? connection->run->ticket : 0;
    output_send(connection, ticket, encode(connection->host, reply));
}

void output_notice(struct connection *connection, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    output_reply(connection, &(struct reply){.type = REPLY_NOTICE, .notice = buf_text(&text)});
    buf_free(&text);
}

void output_error(struct connection *connection, const char *code, const char *re, const char *text)
{
    struct reply reply = {.type = REPLY_ERROR, .error = {.code = code, .text = text, .re = re}};
    if (connection->member && !connection->watching) {
        reply.error.has_ack = true;
        reply.error.ack = run_character(connection->run, connection->member).seq;
    }
    output_reply(connection, &reply);
}

void output_refuse(struct connection *connection, const char *code, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    output_error(connection, code, request_name(connection->request.type), buf_text(&text));
    buf_free(&text);
}

void output_urgently(struct connection *connection, const struct reply *reply)
{
    const struct buf *line = encode(connection->host, reply);
    stream_send(connection->stream, line->bytes, line->size);
}

static void release(struct connection *connection, uint64_t committed)
{
    size_t count = 0;
    while (count < connection->holds.count && connection->holds.at[count].ticket <= committed)
        count++;
    if (!count)
        return;
    size_t size = connection->holds.at[count - 1].end;
    stream_send(connection->stream, connection->held.bytes, size);
    if (count == connection->holds.count) {
        output_discard(connection);
        connection_drained(connection);
        return;
    }
    buf_drop_front(&connection->held, size);
    connection->holds.count -= count;
    for (size_t i = 0; i < connection->holds.count; i++) {
        connection->holds.at[i] = connection->holds.at[i + count];
        connection->holds.at[i].end -= size;
    }
}

void output_release(struct host *host, uint64_t committed)
{
    /* Releasing may add to the list, but removes only the connection in hand. */
    struct connection *next = TAILQ_FIRST(&host->holding);
    for (struct connection *connection; (connection = next);) {
        next = TAILQ_NEXT(connection, holding_link);
        release(connection, committed);
    }
}

void output_discard(struct connection *connection)
{
    if (connection->holds.count)
        TAILQ_REMOVE(&connection->host->holding, connection, holding_link);
    buf_free(&connection->held);
    VEC_FREE(&connection->holds);
    if (connection->throttled) {
        connection->throttled = false;
        if (connection->closed)
            connection->wait_count--;
        else
            connection_resume(connection);
    }
}
