/* Keeping a connection: dialling, checking who answered, noticing silence and backing off. */
#include "client/link/link.h"

#include "client/link/internal.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    /* A minute. The resolver spends 5 s on each dead name server, and mostly gives up by itself. */
    LOOKUP_BEATS_MAX = 40,
    DIAL_BEATS_MAX = 3,
    SILENT_BEATS_MAX = 4,
    BACKOFF_FIRST_MS = 100,
    BACKOFF_MAX_MS = 4000,
};

static void tell(struct link *link, enum link_state state, const char *reason)
{
    link->told = state;
    link->handlers->state(link->owner, state, reason);
}

void link_announce_online(struct link *link)
{
    if (link->told != LINK_ONLINE)
        tell(link, LINK_ONLINE, "");
}

static void hang_up(struct link *link, enum phase next)
{
    if (link->lookup)
        lookup_cancel(link->lookup);
    if (link->stream)
        stream_close(link->stream);
    free(link->sockets);
    link->lookup = NULL;
    link->stream = NULL;
    link->sockets = NULL;
    link->phase = next;
    uv_timer_stop(&link->timer);
}

void link_end(struct link *link, const char *reason)
{
    hang_up(link, PHASE_ENDED);
    tell(link, LINK_CLOSED, reason);
}

static void on_backoff_over(uv_timer_t *timer);

/* Between half and all of a doubling delay, so that a restarted server's players spread out. */
static uint64_t backoff_ms(int failed_attempts)
{
    int longest = int_min(BACKOFF_FIRST_MS << int_min(failed_attempts, 10), BACKOFF_MAX_MS);
    uint16_t chance;
    crypto_random(&chance, sizeof chance);
    return (uint64_t)(longest - chance % (longest / 2));
}

void link_lose(struct link *link, const char *reason)
{
    if (link->heard_nonsense && !link->heard_sense) {
        link_end(link,
                 "what answers there is not a Mischief server; check the address and the port");
    } else if (link->phase == PHASE_ANONYMOUS && session_is_idle(link)) {
        hang_up(link, PHASE_DORMANT);
    } else if (!link->has_met || link->options.no_reconnect) {
        link_end(link, reason);
    } else {
        hang_up(link, PHASE_BACKING_OFF);
        uv_timer_start(&link->timer, on_backoff_over, backoff_ms(link->failed_attempts++), 0);
        tell(link, LINK_RECONNECTING, reason);
    }
}

static bool accept_server(struct link *link, struct failure *failure)
{
    const struct link_options *options = &link->options;
    struct digest found = stream_fingerprint(link->stream);
    char address[ADDRESS_TEXT_BYTES_MAX];
    address_format(&options->address, address);
    if (link->has_met)
        return crypto_equal(&found, &link->fingerprint, sizeof found) ||
               FAIL(failure,
                    "the certificate at %s has changed, so this is another server; ask "
                    "the host for a new invite",
                    address);
    if (options->has_invite && !crypto_equal(&found, &options->invite.fingerprint, sizeof found))
        return FAIL(failure,
                    "the server at %s is not the one in the invite: its certificate is "
                    "another. Nothing was sent to it; ask the host for a new invite",
                    address);
    if (options->keystore.trust &&
        !options->keystore.trust(options->keystore.context, &found, failure))
        return false;
    link->fingerprint = found;
    link->has_met = true;
    return true;
}

static void on_ready(void *owner)
{
    struct link *link = owner;
    struct failure failure;
    if (!accept_server(link, &failure)) {
        link_end(link, failure.text);
        return;
    }
    free(link->sockets);
    link->sockets = NULL;
    link->silent_beats = 0;
    link->heard_at_ms = 0;
    if (link->options.beat_ms < 0)
        uv_timer_stop(&link->timer);
    session_begin(link);
}

static void on_line(void *owner, char *line, size_t size)
{
    struct link *link = owner;
    struct reply reply;
    if (!reply_read(line, size, &reply, NULL)) {
        link->heard_nonsense = true;
        return;
    }
    link->heard_sense = true;
    session_hear(link, &reply);
    reply_free(&reply);
}

static void on_too_long(void *owner)
{
    link_end(owner, "the server sent a message past the protocol's limit; tell its host");
}

static void dial_next(struct link *link, enum stream_end last_end, const char *last_why);

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    struct link *link = owner;
    link->stream = NULL;
    if (link->phase == PHASE_DIALLING) {
        dial_next(link, end, why);
        return;
    }
    struct failure failure;
    failure_set(&failure, "lost the server: %s", why);
    link_lose(link, failure.text);
}

static const struct stream_kind to_server = {
    .line_bytes_max = REPLY_BYTES_MAX,
    .queue_bytes_max = REPLY_BYTES_MAX,
    .ready = on_ready,
    .line = on_line,
    .too_long = on_too_long,
    .ended = on_ended,
};

static void fail_to_dial(struct link *link, enum stream_end end, const char *why)
{
    char address[ADDRESS_TEXT_BYTES_MAX];
    address_format(&link->options.address, address);
    struct failure failure;
    if (link->has_met)
        failure_set(&failure, "cannot reach %s: %s", address, why);
    else if (!link->sockets)
        failure_set(&failure, "cannot find the host %s (%s); check the spelling, and your network",
                    link->options.address.host, why);
    else if (end == STREAM_UNREACHABLE)
        failure_set(&failure,
                    "cannot connect to %s: %s; check the address, that the server is "
                    "running, and that its port is open to you",
                    address, why);
    else
        failure_set(&failure,
                    "what answers at %s is not a Mischief server, or is full (%s); check "
                    "the address and the port",
                    address, why);
    link_lose(link, failure.text);
}

static void dial_next(struct link *link, enum stream_end last_end, const char *last_why)
{
    if (!link->sockets || link->sockets_tried == link->sockets->count) {
        fail_to_dial(link, last_end, last_why);
        return;
    }
    const void *to = &link->sockets->at[link->sockets_tried++];
    link->silent_beats = 0;
    link->stream = stream_connect(link->options.net, to, &to_server, link);
}

static void on_looked_up(void *owner, const struct lookup_result *result)
{
    struct link *link = owner;
    link->lookup = NULL;
    link->sockets = result->count ? mem_clone(result, sizeof *result) : NULL;
    link->sockets_tried = 0;
    /* The first socket gets whole beats, however much of one the lookup has used. */
    uv_timer_again(&link->timer);
    dial_next(link, STREAM_UNREACHABLE, result->why);
}

/* Beats are counted, not time, so that a client that was suspended does not blame the server. */
static void on_beat(uv_timer_t *timer)
{
    struct link *link = timer->data;
    if (link->phase == PHASE_DIALLING) {
        if (++link->silent_beats < (link->lookup ? LOOKUP_BEATS_MAX : DIAL_BEATS_MAX))
            return;
        if (link->stream)
            stream_abort(link->stream);
        on_ended(link, STREAM_UNREACHABLE, "no answer");
        return;
    }
    uint64_t heard_at_ms = stream_heard_at_ms(link->stream);
    link->silent_beats = heard_at_ms == link->heard_at_ms ? link->silent_beats + 1 : 0;
    link->heard_at_ms = heard_at_ms;
    if (link->silent_beats >= SILENT_BEATS_MAX || (link->silent_beats && session_is_idle(link)))
        link_lose(link, "the server has stopped answering");
    else if (link->silent_beats)
        session_ping(link);
}

void link_dial(struct link *link)
{
    const struct link_keystore *keystore = &link->options.keystore;
    if (link->has_met && keystore->relocate)
        keystore->relocate(keystore->context, &link->options.address);
    link->phase = PHASE_DIALLING;
    link->silent_beats = 0;
    uint64_t beat_ms = (uint64_t)(link->options.beat_ms > 0 ? link->options.beat_ms : LINK_BEAT_MS);
    uv_update_time(link->timer.loop);
    uv_timer_start(&link->timer, on_beat, beat_ms, beat_ms);

    struct lookup_result result;
    if (lookup_number(&link->options.address, &result))
        on_looked_up(link, &result);
    else
        link->lookup = lookup_start(link->timer.loop, &link->options.address, on_looked_up, link);
}

static void on_backoff_over(uv_timer_t *timer)
{
    link_dial(timer->data);
}

struct link *link_open(const struct link_options *options, const struct link_handlers *handlers,
                       void *owner)
{
    struct link *link = mem_alloc(1, sizeof *link);
    *link = (struct link){
        .options = *options, .handlers = handlers, .owner = owner, .told = LINK_CLOSED};
    uv_timer_init(net_loop(options->net), &link->timer);
    link->timer.data = link;
    link_dial(link);
    return link;
}

static void link_free(uv_handle_t *timer)
{
    struct link *link = timer->data;
    VEC_FREE(&link->queue.acts);
    buf_free(&link->waiting);
    buf_free(&link->question);
    free(link);
}

void link_close(struct link *link)
{
    hang_up(link, PHASE_ENDED);
    uv_close((uv_handle_t *)&link->timer, link_free);
}
