#include "server/host/connections/sniffer.h"

#include <errno.h>
#include <sys/queue.h>
#include <unistd.h>

#include "common/base/mem.h"
#include "common/os/http_date.h"
#include "server/host/connections/connection.h"

enum {
    /* Every other client speaks first, but one of SSH may wait for the server to. */
    SSH_SILENCE_MS = 2000,
    TIMEOUT_MS = 10000,
    RETRY_MS_MAX = 128,
};

/* A socket that has not said enough yet. */
struct stranger {
    struct sniffer *sniffer;
    struct arrival arrival;
    uv_poll_t poll;
    uv_timer_t timer;
    uint64_t came_at_ms;
    uint64_t retry_ms;
    LIST_ENTRY(stranger) link;
};

struct sniffer {
    uv_loop_t *loop;
    struct connections *connections;
    struct route {
        arrival_fn *take;
        void *context;
    } routes[PROTOCOL_COUNT];
    LIST_HEAD(, stranger) strangers;
};

/* What a look at a socket found. */
struct sighting {
    enum protocol protocol;
    bool is_silent;
    bool is_gone;
};

static struct sighting peek(int descriptor)
{
    char bytes[FIRST_BYTES_MAX];
    ssize_t size = recv(descriptor, bytes, sizeof bytes, MSG_PEEK);
    if (size > 0)
        return (struct sighting){.protocol = first_bytes_protocol(bytes, (size_t)size)};
    bool is_silent = size < 0 && (errno == EAGAIN || errno == EINTR);
    return (struct sighting){.is_silent = is_silent, .is_gone = !is_silent};
}

static bool take_slot(struct sniffer *sniffer, struct arrival *arrival, bool counts_for_peer)
{
    arrival->slot = connections_take_slot(
        sniffer->connections, counts_for_peer ? &arrival->peer : NULL, &arrival->turned_away);
    if (!arrival->slot)
        close(arrival->descriptor);
    return arrival->slot != NULL;
}

/* PROTOCOL_UNDECIDED has no route, so it closes the socket. */
static void hand_on(struct sniffer *sniffer, struct arrival arrival, enum protocol protocol)
{
    const struct route *route = &sniffer->routes[protocol];
    if (!route->take) {
        close(arrival.descriptor);
        slot_release(arrival.slot);
        return;
    }
    /* SSH has no header to name another address, so it counts for the proxy's. */
    if (arrival.from_proxy && protocol == PROTOCOL_SSH) {
        slot_release(arrival.slot);
        if (!take_slot(sniffer, &arrival, true))
            return;
    }
    route->take(route->context, &arrival);
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

static void on_poll_closed(uv_handle_t *poll)
{
    struct stranger *stranger = poll->data;
    uv_close((uv_handle_t *)&stranger->timer, on_timer_closed);
}

static void conclude(struct stranger *stranger, enum protocol protocol)
{
    LIST_REMOVE(stranger, link);
    uv_timer_stop(&stranger->timer);
    uv_close((uv_handle_t *)&stranger->poll, on_poll_closed);
    hand_on(stranger->sniffer, stranger->arrival, protocol);
}

/* A browser opens sockets before it needs them, and would take SSH's greeting for the answer to a
 * later request. After this one it tries again on a new socket. SSH allows other lines ahead of its
 * greeting, and clients pass over them (RFC 4253, section 4.2). */
static bool warn_off_browsers(int descriptor)
{
    struct buf head = {0};
    buf_add_text(&head, "HTTP/1.1 408 Request Timeout\r\nconnection: close\r\n");
    http_date_add(&head);
    buf_add_text(&head, "\r\n");
    bool is_written = write(descriptor, head.bytes, head.size) == (ssize_t)head.size;
    buf_free(&head);
    return is_written;
}

static void on_timer(uv_timer_t *timer);

static void look(struct stranger *stranger)
{
    struct sighting seen = peek(stranger->arrival.descriptor);
    uint64_t age_ms = uv_now(stranger->sniffer->loop) - stranger->came_at_ms;
    if (seen.is_silent && age_ms >= SSH_SILENCE_MS &&
        stranger->sniffer->routes[PROTOCOL_SSH].take) {
        seen.is_gone = !warn_off_browsers(stranger->arrival.descriptor);
        seen.protocol = seen.is_gone ? PROTOCOL_UNDECIDED : PROTOCOL_SSH;
    }
    if (seen.protocol != PROTOCOL_UNDECIDED || seen.is_gone || age_ms >= TIMEOUT_MS) {
        conclude(stranger, seen.protocol);
    } else if (seen.is_silent) {
        uint64_t due_ms = age_ms < SSH_SILENCE_MS ? SSH_SILENCE_MS : TIMEOUT_MS;
        uv_timer_start(&stranger->timer, on_timer, due_ms - age_ms, 0);
    } else {
        /* Bytes that were only peeked at keep the socket readable, so polling it would spin. */
        uv_poll_stop(&stranger->poll);
        uv_timer_start(&stranger->timer, on_timer, stranger->retry_ms, 0);
        if (stranger->retry_ms < RETRY_MS_MAX)
            stranger->retry_ms *= 2;
    }
}

static void on_timer(uv_timer_t *timer)
{
    look(timer->data);
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)events;
    if (status < 0)
        conclude(poll->data, PROTOCOL_UNDECIDED);
    else
        look(poll->data);
}

void sniffer_add(struct sniffer *sniffer, int descriptor, const struct address *peer,
                 bool from_proxy)
{
    struct arrival arrival = {.descriptor = descriptor, .peer = *peer, .from_proxy = from_proxy};
    if (!take_slot(sniffer, &arrival, !from_proxy))
        return;
    struct sighting seen = peek(descriptor);
    if (seen.protocol != PROTOCOL_UNDECIDED || seen.is_gone) {
        hand_on(sniffer, arrival, seen.protocol);
        return;
    }

    struct stranger *stranger = mem_alloc(1, sizeof *stranger);
    *stranger = (struct stranger){
        .sniffer = sniffer, .arrival = arrival, .came_at_ms = uv_now(sniffer->loop), .retry_ms = 1};
    if (uv_poll_init(sniffer->loop, &stranger->poll, descriptor) != 0) {
        free(stranger);
        hand_on(sniffer, arrival, PROTOCOL_UNDECIDED);
        return;
    }
    uv_timer_init(sniffer->loop, &stranger->timer);
    stranger->poll.data = stranger->timer.data = stranger;
    LIST_INSERT_HEAD(&sniffer->strangers, stranger, link);
    uv_poll_start(&stranger->poll, UV_READABLE, on_readable);
    uv_timer_start(&stranger->timer, on_timer, SSH_SILENCE_MS, 0);
}

void sniffer_route(struct sniffer *sniffer, enum protocol protocol, arrival_fn *take, void *context)
{
    sniffer->routes[protocol] = (struct route){take, context};
}

struct sniffer *sniffer_new(uv_loop_t *loop, struct connections *connections)
{
    struct sniffer *sniffer = mem_alloc(1, sizeof *sniffer);
    *sniffer = (struct sniffer){.loop = loop, .connections = connections};
    LIST_INIT(&sniffer->strangers);
    return sniffer;
}

void sniffer_free(struct sniffer *sniffer)
{
    while (!LIST_EMPTY(&sniffer->strangers))
        conclude(LIST_FIRST(&sniffer->strangers), PROTOCOL_UNDECIDED);
    free(sniffer);
}
