#include "common/net/dial.h"

#include "common/base/mem.h"
#include "common/net/transports/socket.h"
#include "common/net/transports/tls.h"
#include "common/net/transports/websocket_client.h"

enum {
    /* A minute. The resolver spends 5 s on each dead name server, and mostly gives up by itself. */
    LOOKUP_BEATS_MAX = 40,
    SOCKET_BEATS_MAX = 3,
    /* It takes twice the round trips, and by a longer road. */
    WEBSOCKET_BEATS_MAX = 7,
};

void dial_stop(struct dial *dial)
{
    if (dial->lookup)
        lookup_cancel(dial->lookup);
    if (dial->stream)
        stream_close(dial->stream);
    free(dial->sockets);
    dial->lookup = NULL;
    dial->stream = NULL;
    dial->sockets = NULL;
    uv_timer_stop(&dial->timer);
}

static void try_socket(struct dial *dial)
{
    struct net *net = dial->net;
    const void *to = &dial->sockets->at[dial->sockets_tried - 1];
    struct transport *carrier = socket_connect(net, to);
    if (dial->by_websocket) {
        struct origin origin = {.secure = true, .address = *dial->address};
        carrier = tls_wrap_https(net, carrier, origin.address.host);
        carrier = websocket_connect(net, carrier, &origin, "/tunnel");
    }
    dial->beats = 0;
    dial->stream = stream_open(net, tls_wrap(net, carrier), dial->kind, dial->owner);
}

static bool may_switch(const struct dial *dial)
{
    return dial->is_https && !dial->by_websocket;
}

static void switch_to_websocket(struct dial *dial)
{
    dial->by_websocket = true;
    try_socket(dial);
}

struct stream *dial_take_stream(struct dial *dial)
{
    struct stream *stream = dial->stream;
    if (may_switch(dial) && !stream_meets_identity(stream)) {
        stream_close(stream);
        switch_to_websocket(dial);
        return NULL;
    }
    dial->stream = NULL;
    dial_stop(dial);
    return stream;
}

void dial_try_next(struct dial *dial, enum stream_end last_end, const char *last_why)
{
    dial->stream = NULL;
    bool resolved = dial->sockets != NULL;
    /* Many web servers refuse a handshake that names no host. */
    if (resolved && last_end != STREAM_UNREACHABLE && may_switch(dial)) {
        switch_to_websocket(dial);
        return;
    }
    if (!resolved || dial->sockets_tried == dial->sockets->count) {
        dial_stop(dial);
        dial->failed(dial->owner, resolved, last_end, last_why);
        return;
    }
    dial->sockets_tried++;
    try_socket(dial);
}

static void on_looked_up(void *owner, const struct lookup_result *result)
{
    struct dial *dial = owner;
    dial->lookup = NULL;
    dial->sockets = result->count ? mem_clone(result, sizeof *result) : NULL;
    dial->sockets_tried = 0;
    /* The first socket gets whole beats, however much of one the lookup has used. */
    uv_timer_again(&dial->timer);
    dial_try_next(dial, STREAM_UNREACHABLE, result->why);
}

/* Beats are counted, not time, so that a client that was suspended does not blame the server. */
static void on_beat(uv_timer_t *timer)
{
    struct dial *dial = CONTAINER_OF(timer, struct dial, timer);
    int socket_beats_max = dial->by_websocket ? WEBSOCKET_BEATS_MAX : SOCKET_BEATS_MAX;
    if (++dial->beats < (dial->lookup ? LOOKUP_BEATS_MAX : socket_beats_max))
        return;
    if (dial->stream)
        stream_abort(dial->stream);
    dial_try_next(dial, STREAM_UNREACHABLE, "no answer");
}

void dial_start(struct dial *dial)
{
    dial->beats = 0;
    uv_update_time(dial->timer.loop);
    uv_timer_start(&dial->timer, on_beat, (uint64_t)dial->beat_ms, (uint64_t)dial->beat_ms);
    struct lookup_result result;
    if (lookup_number(dial->address, &result))
        on_looked_up(dial, &result);
    else
        dial->lookup = lookup_start(dial->timer.loop, dial->address, on_looked_up, dial);
}
