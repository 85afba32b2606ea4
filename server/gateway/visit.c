#include "server/gateway/visit.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/transports/socket.h"
#include "common/os/http_date.h"

enum {
    REQUEST_TIMEOUT_MS = 10000,
    /* A page's files follow each other at once. After that its connections would only use up the
     * slots that friends at the same address need. */
    NEXT_REQUEST_TIMEOUT_MS = 3000,
    RESPONSE_TIMEOUT_MS = 60000,
    /* So no connection keeps its slot for ever without logging in. */
    REQUESTS_MAX = 32,
};

enum visit_state {
    VISIT_READING,
    VISIT_RELAYING,
    VISIT_WRITING, /* The whole response has been written, and may not have left. */
    VISIT_FAILED,  /* Its timer is about to end it. */
    VISIT_OVER,
};

struct visit {
    struct visits *visits;
    enum visit_state state;
    struct transport *guest;
    struct transport *relay; /* Or null. */
    struct http_peer peer;
    struct slot *slot;
    bool turned_away;
    uv_timer_t timer;
    LIST_ENTRY(visit) link;

    struct buf input;
    size_t head_size;
    int request_count;
    bool keeps_alive;
    bool wants_body;
    const struct http_request *request; /* While it is being answered. */
    struct buf relayed_head;
};

static void on_timer_closed(uv_handle_t *timer)
{
    struct visit *visit = timer->data;
    buf_free(&visit->input);
    buf_free(&visit->relayed_head);
    free(visit);
}

static void end_relay(struct visit *visit)
{
    if (visit->relay)
        visit->relay->ops->abort(visit->relay);
    visit->relay = NULL;
}

/* Leaves the guest's transport to the caller. The visit's memory lasts until the loop's next turn.
 */
static struct transport *end(struct visit *visit)
{
    visit->state = VISIT_OVER;
    end_relay(visit);
    slot_release(visit->slot);
    LIST_REMOVE(visit, link);
    uv_close((uv_handle_t *)&visit->timer, on_timer_closed);
    return visit->guest;
}

static void abort_visit(struct visit *visit)
{
    visit->guest->ops->abort(end(visit));
}

static void on_timeout(uv_timer_t *timer)
{
    abort_visit(timer->data);
}

static void enter(struct visit *visit, enum visit_state state, uint64_t timeout_ms)
{
    if (visit->state == VISIT_FAILED)
        return;
    visit->state = state;
    uv_timer_start(&visit->timer, on_timeout, timeout_ms, 0);
}

static void on_failed(void *visit, enum stream_end end, const char *why)
{
    (void)end, (void)why;
    enter(visit, VISIT_FAILED, 0);
}

static void on_write_refused(void *visit, const char *why)
{
    on_failed(visit, STREAM_BROKEN, why);
}

/* Closing gives the last bytes only a moment, which a slow line could not do with. */
static void on_guest_drained(void *user)
{
    struct visit *visit = user;
    if (visit->state == VISIT_RELAYING) {
        visit->relay->ops->set_reading(visit->relay, true);
    } else if (visit->state == VISIT_WRITING && !visit->keeps_alive) {
        visit->guest->ops->close(end(visit));
    } else if (visit->state == VISIT_WRITING) {
        enter(visit, VISIT_READING, NEXT_REQUEST_TIMEOUT_MS);
        visit->guest->ops->set_reading(visit->guest, true);
    }
}

static void finish_response(struct visit *visit)
{
    enter(visit, VISIT_WRITING, RESPONSE_TIMEOUT_MS);
    if (visit->guest->ops->is_backed_up(visit->guest))
        visit->guest->ops->set_reading(visit->guest, false);
    else
        on_guest_drained(visit);
}

void visit_respond(struct visit *visit, const struct http_response *response)
{
    struct buf out = {0};
    buf_format(&out,
               "HTTP/1.1 %s\r\nx-content-type-options: nosniff\r\n"
               "referrer-policy: no-referrer\r\n%s%s",
               response->status, visit->keeps_alive ? "" : "connection: close\r\n",
               response->fields ? response->fields : "");
    http_date_add(&out);
    if (response->type)
        buf_format(&out, "content-type: %s\r\ncontent-length: %zu\r\n", response->type,
                   response->size);
    buf_add_text(&out, "\r\n");
    if (response->type && visit->wants_body)
        buf_add(&out, response->body, response->size);
    visit->guest->ops->write(visit->guest, out.bytes, out.size);
    buf_free(&out);
    finish_response(visit);
}

void visit_refuse(struct visit *visit, const char *status, const char *sentence)
{
    struct buf body = {0};
    buf_format(&body, "%s\n", sentence);
    visit->keeps_alive = false;
    visit_respond(visit, &(struct http_response){.status = status,
                                                 .type = "text/plain; charset=utf-8",
                                                 .fields = "cache-control: no-store\r\n",
                                                 .body = body.bytes,
                                                 .size = body.size});
    buf_free(&body);
}

static void on_relay_opened(void *user)
{
    struct visit *visit = user;
    visit->relay->ops->write(visit->relay, visit->relayed_head.bytes, visit->relayed_head.size);
}

static void on_relay_received(void *user, const char *bytes, size_t size)
{
    struct visit *visit = user;
    if (visit->state != VISIT_RELAYING)
        return;
    visit->guest->ops->write(visit->guest, bytes, size);
    if (visit->guest->ops->is_backed_up(visit->guest))
        visit->relay->ops->set_reading(visit->relay, false);
}

static void on_relay_ended(void *visit, const char *why)
{
    (void)why;
    end_relay(visit);
    finish_response(visit);
}

/* The other end has closed before the request, and its refusal is still there to read. */
static void on_relay_refused(void *visit, const char *why)
{
    (void)visit, (void)why;
}

static void ignore(void *visit)
{
    (void)visit;
}

void visit_relay(struct visit *visit, int descriptor)
{
    static const struct transport_handler handler = {.opened = on_relay_opened,
                                                     .received = on_relay_received,
                                                     .input_ended = on_relay_ended,
                                                     .drained = ignore,
                                                     .write_refused = on_relay_refused,
                                                     .failed = on_failed};
    buf_format(&visit->relayed_head, "%s %s HTTP/1.1\r\n\r\n", visit->request->method,
               visit->request->target);
    visit->keeps_alive = false;
    visit->guest->ops->set_reading(visit->guest, false);
    visit->relay = socket_adopt(host_net(visit->visits->host), descriptor);
    transport_start(visit->relay, &handler, visit);
    enter(visit, VISIT_RELAYING, RESPONSE_TIMEOUT_MS);
}

struct transport *visit_upgrade(struct visit *visit, const char *accept,
                                enum websocket_opcode opcode)
{
    struct buf out = {0};
    buf_format(&out,
               "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
               "Sec-WebSocket-Accept: %s\r\n\r\n",
               accept);
    visit->guest->ops->write(visit->guest, out.bytes, out.size);
    buf_free(&out);
    struct websocket_options options = {.role = WEBSOCKET_SERVER,
                                        .opcode = opcode,
                                        .early = visit->input.bytes + visit->head_size,
                                        .early_size = visit->input.size - visit->head_size};
    return websocket_wrap(host_net(visit->visits->host), end(visit), &options);
}

/* Once a proxy has said whose request it is. */
static void count_for(struct visit *visit, const struct address *guest)
{
    struct host *host = visit->visits->host;
    struct slot *slot = host_take_slot(host, guest, &visit->turned_away);
    if (slot) {
        slot_release(visit->slot);
        visit->slot = slot;
    }
    /* An idle connection in the proxy's pool would go on counting for this guest. */
    visit->keeps_alive = false;
}

static void answer(struct visit *visit)
{
    struct http_request request;
    if (!http_request_read(visit->input.bytes, visit->head_size, &visit->peer, &request)) {
        visit_refuse(visit, "400 Bad Request", "That is not a request of HTTP/1.1.");
        return;
    }
    visit->wants_body = !str_equal(request.method, "HEAD");
    /* Requests that are sent without waiting for an answer are left for the client to repeat. */
    visit->keeps_alive = http_request_keeps_alive(&request) &&
                         visit->input.size == visit->head_size &&
                         ++visit->request_count < REQUESTS_MAX;
    if (visit->peer.is_proxy)
        count_for(visit, &request.guest);
    visit->request = &request;
    visit->visits->answer(visit->visits->context, visit, &request);
    visit->request = NULL;
    buf_free(&visit->input);
}

static void on_guest_received(void *user, const char *bytes, size_t size)
{
    struct visit *visit = user;
    if (visit->state != VISIT_READING || !size)
        return;
    buf_add(&visit->input, bytes, size);
    visit->head_size = http_head_size(visit->input.bytes, visit->input.size);
    visit->wants_body = true;
    if ((visit->head_size ? visit->head_size : visit->input.size) > HTTP_REQUEST_BYTES_MAX)
        visit_refuse(visit, "431 Request Header Fields Too Large",
                     "The request is too long. Clear this site's cookies, and try again.");
    else if (visit->head_size)
        answer(visit);
}

static void on_guest_ended(void *user, const char *why)
{
    (void)why;
    struct visit *visit = user;
    visit->keeps_alive = false;
    if (visit->state == VISIT_READING)
        visit->guest->ops->close(end(visit));
}

void visit_begin(struct visits *visits, const struct arrival *arrival, struct transport *transport,
                 bool has_tls)
{
    static const struct transport_handler handler = {.opened = ignore,
                                                     .received = on_guest_received,
                                                     .input_ended = on_guest_ended,
                                                     .drained = on_guest_drained,
                                                     .write_refused = on_write_refused,
                                                     .failed = on_failed};
    struct visit *visit = mem_alloc(1, sizeof *visit);
    *visit = (struct visit){.visits = visits,
                            .guest = transport,
                            .peer = {arrival->peer, has_tls, arrival->from_proxy},
                            .slot = arrival->slot,
                            .turned_away = arrival->turned_away};
    LIST_INSERT_HEAD(&visits->all, visit, link);
    uv_timer_init(net_loop(host_net(visits->host)), &visit->timer);
    visit->timer.data = visit;
    enter(visit, VISIT_READING, REQUEST_TIMEOUT_MS);
    transport_start(transport, &handler, visit);
}

void visits_abort_all(struct visits *visits)
{
    while (!LIST_EMPTY(&visits->all))
        abort_visit(LIST_FIRST(&visits->all));
}

bool visit_is_turned_away(const struct visit *visit)
{
    return visit->turned_away;
}
