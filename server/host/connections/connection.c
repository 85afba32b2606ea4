#include "server/host/connections/connection.h"

#include <sys/queue.h>

#include "common/base/mem.h"
#include "common/net/stream.h"
#include "common/proto/request.h"
#include "server/host/connections/admission.h"
#include "server/host/connections/arrival.h"
#include "server/host/connections/held_output.h"
#include "server/store/store.h"

enum {
    /* So one client's flood of requests adds little to the wait for another's action. */
    REQUESTS_PER_TURN_MAX = 4,
    OUTPUT_BYTES_MAX = 1 << 20,
    /* With this much held, its own requests wait, so that they alone never overflow it. */
    THROTTLE_BYTES = 64 << 10,
};

struct connection {
    struct connections *all;
    const struct connection_handler *handler;
    void *owner;
    struct stream *stream; /* Null once it is gone. */
    struct peer_identity peer;
    struct address_usage *usage;
    struct held_output held;
    int wait_count;
    bool turned_away;
    bool throttled;  /* So much is held that its requests wait. */
    bool overflowed; /* Output was lost, so it must close. */
    bool closed;
    TAILQ_ENTRY(connection) link; /* In `holding`, or in `finished`. */
};

struct connections {
    struct connections_options options;
    struct admission admission;
    struct address_usages usages;
    size_t open_count;
    TAILQ_HEAD(, connection) holding;  /* Those with output that awaits a commit. */
    TAILQ_HEAD(, connection) finished; /* For the next sweep to free. */
    uv_timer_t sweep_timer;
    struct buf reply_line;
};

struct connections *connections_new(const struct connections_options *options)
{
    struct connections *all = mem_alloc(1, sizeof *all);
    all->options = *options;
    all->admission = (struct admission){.loop = net_loop(options->net),
                                        .per_address_max = options->per_address_max};
    address_usages_init(&all->usages);
    TAILQ_INIT(&all->holding);
    TAILQ_INIT(&all->finished);
    uv_timer_init(net_loop(options->net), &all->sweep_timer);
    all->sweep_timer.data = all;
    return all;
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct connections *all = timer->data;
    address_usages_free(&all->usages);
    buf_free(&all->reply_line);
    free(all);
}

void connections_set_limit(struct connections *connections, int per_address_max)
{
    connections->admission.per_address_max = per_address_max;
}

void connections_free(struct connections *connections)
{
    uv_close((uv_handle_t *)&connections->sweep_timer, on_timer_closed);
}

size_t connections_count(const struct connections *connections)
{
    return connections->open_count;
}

bool connections_need_sweep(const struct connections *connections)
{
    return !TAILQ_EMPTY(&connections->finished);
}

void connections_sweep(struct connections *connections)
{
    struct connection *next = TAILQ_FIRST(&connections->finished);
    TAILQ_INIT(&connections->finished);
    for (struct connection *connection; (connection = next);) {
        next = TAILQ_NEXT(connection, link);
        connection->handler->freed(connection->owner);
        connection->usage->excused_count -= connection->peer.holds_slot;
        address_usage_disconnect(&connections->usages, connection->usage);
        free(connection);
    }
}

static void on_sweep_due(uv_timer_t *timer)
{
    struct connections *all = timer->data;
    connections_sweep(all);
    if (all->open_count == 0)
        all->options.on_empty(all->options.context);
}

static void finish_if_done(struct connection *connection)
{
    if (connection->stream || connection->wait_count)
        return;
    TAILQ_INSERT_TAIL(&connection->all->finished, connection, link);
    uv_timer_start(&connection->all->sweep_timer, on_sweep_due, 0, 0);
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

static void leave_game(struct connection *connection)
{
    if (connection->closed)
        return;
    connection->closed = true;
    connection->all->open_count--;
    connection->handler->closed(connection->owner);
}

static void stop_holding(struct connection *connection)
{
    if (connection->held.lines.size)
        TAILQ_REMOVE(&connection->all->holding, connection, link);
    held_output_free(&connection->held);
    if (connection->throttled) {
        connection->throttled = false;
        connection_resume(connection);
    }
}

/* The wait keeps it from finishing early, as its owner ends waits of its own. */
static void lose_stream(struct connection *connection)
{
    connection->stream = NULL;
    connection_wait(connection);
    leave_game(connection);
    stop_holding(connection);
    connection_resume(connection);
}

static void end_stream(struct connection *connection)
{
    stream_close(connection->stream);
    lose_stream(connection);
}

void connection_close(struct connection *connection)
{
    if (connection->closed)
        return;
    leave_game(connection);
    stream_pause(connection->stream);
    if (!connection->held.lines.size)
        end_stream(connection);
}

void connection_send(struct connection *connection, uint64_t sequence, const struct buf *lines)
{
    struct held_output *held = &connection->held;
    if (connection->closed || connection->overflowed)
        return;
    if (!held->lines.size && sequence <= store_committed(connection->all->options.store)) {
        stream_send(connection->stream, lines->bytes, lines->size);
        return;
    }
    if (held->lines.size > OUTPUT_BYTES_MAX) {
        connection->overflowed = true;
        return;
    }

    if (!held->lines.size)
        TAILQ_INSERT_TAIL(&connection->all->holding, connection, link);
    held_output_add(held, sequence, lines);
    if (held->lines.size > THROTTLE_BYTES && !connection->throttled) {
        connection->throttled = true;
        connection_wait(connection);
    }
}

static const struct buf *encode(struct connections *all, const struct reply *reply)
{
    buf_resize(&all->reply_line, 0);
    reply_write(&all->reply_line, reply);
    return &all->reply_line;
}

void connection_reply(struct connection *connection, uint64_t sequence, const struct reply *reply)
{
    connection_send(connection, sequence, encode(connection->all, reply));
}

void connection_reply_urgently(struct connection *connection, const struct reply *reply)
{
    const struct buf *line = encode(connection->all, reply);
    stream_send(connection->stream, line->bytes, line->size);
}

static void release(struct connection *connection, uint64_t committed)
{
    struct held_output *held = &connection->held;
    size_t size = held_output_ready(held, committed);
    if (!size)
        return;
    stream_send(connection->stream, held->lines.bytes, size);
    if (size < held->lines.size) {
        held_output_drop(held, size);
        return;
    }
    stop_holding(connection);
    if (connection->closed || connection->overflowed)
        end_stream(connection);
}

void connections_release(struct connections *connections, uint64_t committed)
{
    /* Releasing may add to the list, but removes only the connection in hand. */
    struct connection *next = TAILQ_FIRST(&connections->holding);
    for (struct connection *connection; (connection = next);) {
        next = TAILQ_NEXT(connection, link);
        release(connection, committed);
    }
}

void connections_give_up_held(struct connections *connections, const struct reply *last)
{
    for (struct connection *connection; (connection = TAILQ_FIRST(&connections->holding));) {
        connection_reply_urgently(connection, last);
        end_stream(connection);
    }
}

static void on_ready(void *owner)
{
    struct connection *connection = owner;
    if (connection->turned_away)
        connection->handler->no_room(connection->owner);
}

static void on_line(void *owner, char *line, size_t size)
{
    struct connection *connection = owner;
    connection->handler->line(connection->owner, line, size);
}

static void on_too_long(void *owner)
{
    struct connection *connection = owner;
    connection->handler->too_long(connection->owner);
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    struct connection *connection = owner;
    if (end != STREAM_HUNG_UP)
        connection->handler->broke(connection->owner, why);
    lose_stream(connection);
}

/* Counts one more for `peer`, which may be null. One that holds a slot has been judged already. */
static enum admission_verdict admit(struct connections *all, const struct address *peer,
                                    bool holds_slot, struct address_usage **usage)
{
    *usage = peer ? address_usage_connect(&all->usages, peer, uv_now(all->admission.loop)) : NULL;
    enum admission_verdict verdict =
        admission_judge(&all->admission, peer, holds_slot ? NULL : *usage, all->open_count + 1);
    if (verdict == ADMISSION_DROPPED && peer)
        address_usage_disconnect(&all->usages, *usage);
    return verdict;
}

struct slot {
    struct connections *all;
    struct address_usage *usage; /* Or null. */
};

struct slot *connections_take_slot(struct connections *connections, const struct address *peer,
                                   bool *turned_away)
{
    struct slot slot = {.all = connections};
    enum admission_verdict verdict = admit(connections, peer, false, &slot.usage);
    *turned_away = verdict != ADMISSION_GRANTED;
    return verdict == ADMISSION_DROPPED ? NULL : mem_clone(&slot, sizeof slot);
}

void slot_release(struct slot *slot)
{
    if (slot->usage)
        address_usage_disconnect(&slot->all->usages, slot->usage);
    free(slot);
}

struct connection *connection_open(struct connections *connections, struct transport *transport,
                                   const struct peer_identity *peer,
                                   const struct connection_handler *handler, void *owner)
{
    static const struct stream_kind kind = {.line_bytes_max = REQUEST_BYTES_MAX,
                                            .queue_bytes_max = OUTPUT_BYTES_MAX,
                                            .lines_per_turn_max = REQUESTS_PER_TURN_MAX,
                                            .ready = on_ready,
                                            .line = on_line,
                                            .too_long = on_too_long,
                                            .ended = on_ended};
    struct net *net = connections->options.net;
    struct address_usage *usage;
    enum admission_verdict verdict = admit(connections, &peer->address, peer->holds_slot, &usage);
    if (verdict == ADMISSION_DROPPED) {
        transport->ops->abort(transport);
        return NULL;
    }
    struct connection *connection = mem_alloc(1, sizeof *connection);
    *connection = (struct connection){.all = connections,
                                      .handler = handler,
                                      .owner = owner,
                                      .stream = stream_open(net, transport, &kind, connection),
                                      .peer = *peer,
                                      .usage = usage,
                                      .turned_away = verdict == ADMISSION_TURNED_AWAY};
    usage->excused_count += peer->holds_slot;
    connections->open_count++;
    return connection;
}

void *connection_owner(const struct connection *connection)
{
    return connection->owner;
}

const struct peer_identity *connection_peer(const struct connection *connection)
{
    return &connection->peer;
}

struct address_usage *connection_usage(const struct connection *connection)
{
    return connection->usage;
}

bool connection_is_closed(const struct connection *connection)
{
    return connection->closed;
}

bool connection_is_waiting(const struct connection *connection)
{
    return connection->wait_count > 0;
}
