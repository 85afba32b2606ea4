#include "client/link/link.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/dial.h"

struct link {
    struct link_options options;
    struct session *session;
    bool owns_session;
    uv_timer_t deadline;

    struct dial dial;
    struct stream *stream; /* Null unless connected. */
    uint64_t heard_at_ms;  /* As of the last wake. */
    bool has_met;          /* The server, whose fingerprint no reconnection may change. */
    struct digest fingerprint;
};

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
    if (link->options.open_transport) {
        session_connected(link->session);
        return;
    }
    link->stream = dial_take_stream(&link->dial);
    if (!link->stream)
        return;
    struct failure failure;
    if (accept_server(link, &failure))
        session_connected(link->session);
    else
        session_fail(link->session, failure.text);
}

static void on_line(void *owner, char *line, size_t size)
{
    const struct link *link = owner;
    session_receive(link->session, line, size);
}

static void on_too_long(void *owner)
{
    const struct link *link = owner;
    session_fail(link->session,
                 "the server sent a message past the protocol's limit; tell its host");
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    struct link *link = owner;
    if (!link->stream) {
        dial_try_next(&link->dial, end, why);
        return;
    }
    link->stream = NULL;
    struct failure failure;
    failure_set(&failure, "lost the server: %s", why);
    session_lost(link->session, failure.text);
}

static const struct stream_kind to_server = {
    .line_bytes_max = REPLY_BYTES_MAX,
    .queue_bytes_max = REPLY_BYTES_MAX,
    .ready = on_ready,
    .line = on_line,
    .too_long = on_too_long,
    .ended = on_ended,
};

static void on_dial_failed(void *owner, bool resolved, enum stream_end end, const char *why)
{
    const struct link *link = owner;
    char address[ADDRESS_TEXT_BYTES_MAX];
    address_format(&link->options.address, address);
    struct failure failure;
    /* The cure comes first, since the screen has one row for a reconnection's reason. */
    if (link->has_met && link->options.is_https)
        failure_set(&failure, "if this lasts, ask the host for a new link (%s: %s)", address, why);
    else if (link->has_met)
        failure_set(&failure, "cannot reach %s: %s", address, why);
    else if (link->options.is_https)
        failure_set(&failure,
                    "cannot %s %s: %s; ask the host whether the server is running, and for the "
                    "latest link, since its address can change",
                    resolved ? "connect to" : "find the host",
                    resolved ? address : link->options.address.host, why);
    else if (!resolved)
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
    session_lost(link->session, failure.text);
}

static uint64_t now_ms(void *context)
{
    const struct link *link = context;
    /* The loop's time is otherwise that of the start of its turn. */
    uv_update_time(link->deadline.loop);
    return uv_now(link->deadline.loop);
}

static void on_deadline(uv_timer_t *timer)
{
    struct link *link = timer->data;
    if (link->stream && stream_heard_at_ms(link->stream) != link->heard_at_ms) {
        link->heard_at_ms = stream_heard_at_ms(link->stream);
        session_note_traffic(link->session);
    }
    session_wake(link->session);
}

static void set_deadline(void *context, uint64_t at_ms)
{
    struct link *link = context;
    uint64_t now = now_ms(link);
    if (at_ms == SESSION_NO_DEADLINE)
        uv_timer_stop(&link->deadline);
    else
        uv_timer_start(&link->deadline, on_deadline, at_ms > now ? at_ms - now : 0, 0);
}

static void start_connecting(void *context)
{
    struct link *link = context;
    const struct link_keystore *keystore = &link->options.keystore;
    if (link->options.open_transport) {
        link->stream = stream_open(
            link->options.net, link->options.open_transport(keystore->context), &to_server, link);
        return;
    }
    if (link->has_met && keystore->relocate)
        keystore->relocate(keystore->context, &link->options.address);
    dial_start(&link->dial);
}

static void hang_up(void *context)
{
    struct link *link = context;
    dial_stop(&link->dial);
    if (link->stream)
        stream_close(link->stream);
    link->stream = NULL;
}

static void send_lines(void *context, const char *lines, size_t size)
{
    const struct link *link = context;
    stream_send(link->stream, lines, size);
}

static bool sign(void *context, struct request_hello *hello, struct failure *failure)
{
    const struct link_options *options = &((const struct link *)context)->options;
    STR_COPY(hello->key, options->key);
    if (options->has_invite)
        invite_code_format(&options->invite, hello->invite);
    return !options->keystore.sign ||
           options->keystore.sign(options->keystore.context, hello, failure);
}

static void remember_name(void *context, const char *name)
{
    const struct link_keystore *keystore = &((const struct link *)context)->options.keystore;
    if (keystore->welcomed)
        keystore->welcomed(keystore->context, name);
}

static void remember_invite(void *context)
{
    const struct link_keystore *keystore = &((const struct link *)context)->options.keystore;
    if (keystore->remember_invite)
        keystore->remember_invite(keystore->context);
}

static bool copy_key(void *context, const char *old_name, const char *new_name)
{
    const struct link_keystore *keystore = &((const struct link *)context)->options.keystore;
    return keystore->renamed && keystore->renamed(keystore->context, old_name, new_name);
}

static void recall_pass(void *context, const char *name, char pass[static PASS_BYTES])
{
    const struct link_keystore *keystore = &((const struct link *)context)->options.keystore;
    if (keystore->recall_pass)
        keystore->recall_pass(keystore->context, name, pass);
}

static void remember_pass(void *context, const char *name, const char *pass)
{
    const struct link_keystore *keystore = &((const struct link *)context)->options.keystore;
    if (keystore->remember_pass)
        keystore->remember_pass(keystore->context, name, pass);
}

struct link *link_new(const struct link_options *options)
{
    struct link *link = mem_alloc(1, sizeof *link);
    link->options = *options;
    link->dial =
        (struct dial){.net = options->net,
                      .address = &link->options.address,
                      .is_https = options->is_https,
                      .kind = &to_server,
                      .owner = link,
                      .failed = on_dial_failed,
                      .beat_ms = options->beat_ms > 0 ? options->beat_ms : SESSION_BEAT_MS};
    uv_timer_init(net_loop(options->net), &link->dial.timer);
    uv_timer_init(net_loop(options->net), &link->deadline);
    link->dial.timer.data = link->deadline.data = link;
    return link;
}

struct session_driver link_driver(struct link *link)
{
    return (struct session_driver){.context = link,
                                   .now_ms = now_ms,
                                   .set_deadline = set_deadline,
                                   .connect = start_connecting,
                                   .hang_up = hang_up,
                                   .send = send_lines,
                                   .sign = sign,
                                   .remember_name = remember_name,
                                   .copy_key = copy_key,
                                   .recall_pass = recall_pass,
                                   .remember_pass = remember_pass,
                                   .remember_invite = remember_invite};
}

void link_drive(struct link *link, struct session *session)
{
    link->session = session;
}

struct link *link_open(const struct link_options *options, const struct session_handlers *handlers,
                       void *owner)
{
    struct session_options session_options = {.no_reconnect = options->no_reconnect,
                                              .link_only = options->link_only,
                                              .aside = options->aside,
                                              .beat_ms = options->beat_ms};
    crypto_random(&session_options.seed, sizeof session_options.seed);
    struct link *link = link_new(options);
    struct session_driver driver = link_driver(link);
    link_drive(link, session_new(&driver, &session_options, handlers, owner));
    link->owns_session = true;
    return link;
}

/* Called for each of the two timers. */
static void on_timer_closed(uv_handle_t *timer)
{
    struct link *link = timer->data;
    timer->data = NULL;
    if (link->deadline.data || link->dial.timer.data)
        return;
    if (link->owns_session)
        session_free(link->session);
    free(link);
}

void link_close(struct link *link)
{
    session_stop(link->session);
    uv_close((uv_handle_t *)&link->dial.timer, on_timer_closed);
    uv_close((uv_handle_t *)&link->deadline, on_timer_closed);
}

void link_log_in(struct link *link, const char *name)
{
    session_log_in(link->session, name);
}

void link_send(struct link *link, const struct request *request)
{
    session_send(link->session, request);
}

bool link_act(struct link *link, const struct command *command)
{
    bool is_taken = session_act(link->session, command);
    /* At once, so that a bot's answer is timed without the other bots' turns. */
    if (link->stream)
        stream_flush(link->stream);
    return is_taken;
}

int link_acts_unanswered(const struct link *link)
{
    return session_acts_unanswered(link->session);
}
