#include "server/league/membership.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/net/dial.h"
#include "common/os/log.h"
#include "server/league/outbox.h"
#include "server/store/daily.h"
#include "server/store/league/role.h"
#include "server/store/settings.h"

#define SECRET_KEY "memberSecret"
/* The hash of the key that was last welcomed, by which a new key takes over its scores. */
#define WELCOMED_KEY "memberWas"

/* A call that is not answered and the pause after it come to less than a minute. */
enum { ANSWER_TIMEOUT_MS = 40000, SETTLE_MS = 3000, BEAT_MS = 1500 };

struct membership {
    struct membership_options options;
    struct membership_status status;
    struct wire_hello hello;
    struct digest offered; /* The hash of the key that this call began with. */
    struct dial dial;
    uv_timer_t timer; /* For the next call, or during one for its answer. */
    uv_timer_t settle_timer;
    int timer_count; /* Of those three, that are not yet closed. */

    struct stream *stream;         /* Null unless connected. */
    enum wire_reply_type expected; /* WIRE_OTHER while nothing is asked. */
    int64_t run;                   /* That is being sent. */
    bool is_calling;
    bool is_fetching; /* From the outbox. */
    bool is_woken;    /* Since it last looked there. */
    bool is_stopped;
    bool is_settled;
};

static void settle(struct membership *membership)
{
    if (membership->is_settled || membership->is_stopped)
        return;
    membership->is_settled = true;
    uv_timer_stop(&membership->settle_timer);
    membership->options.on_settled(membership->options.context);
}

static void on_settle_due(uv_timer_t *timer)
{
    settle(timer->data);
}

static void on_call_due(uv_timer_t *timer)
{
    membership_wake(timer->data);
}

static void hang_up(struct membership *membership)
{
    if (membership->stream)
        stream_close(membership->stream);
    membership->stream = NULL;
    membership->is_calling = false;
    dial_stop(&membership->dial);
}

/* `problem` is "" where all went well. The log has each once, however long it lasts. */
static void end_call(struct membership *membership, const char *problem)
{
    struct membership_status *status = &membership->status;
    if (*problem && !str_equal(problem, status->problem))
        log_warning("the league at %s: %s. Runs are kept, and sent when it takes them",
                    status->address, problem);
    else if (!*problem && *status->problem)
        log_info("the league at %s is answering again", status->address);
    STR_COPY(status->problem, problem);
    hang_up(membership);
    bool is_due = membership->is_woken && !*problem;
    uv_timer_start(&membership->timer, on_call_due, is_due ? 0 : OUTBOX_RETRY_MS, 0);
    settle(membership);
}

static void on_answer_late(uv_timer_t *timer)
{
    end_call(timer->data, "it gave no answer");
}

static void ask(struct membership *membership, struct buf *lines, enum wire_reply_type expected)
{
    stream_send(membership->stream, lines->bytes, lines->size);
    buf_free(lines);
    membership->expected = expected;
    uv_timer_start(&membership->timer, on_answer_late, ANSWER_TIMEOUT_MS, 0);
}

static void ask_changes(struct membership *membership)
{
    struct buf line = {0};
    wire_write_ask_changes(&line, store_copy_cursor(membership->options.store));
    ask(membership, &line, WIRE_CHANGES);
}

static void on_next(void *context, int64_t run, struct buf *file)
{
    struct membership *membership = context;
    membership->is_fetching = false;
    if (!membership->stream)
        return;
    if (!file) {
        end_call(membership, run ? "this server cannot read its own outbox just now" : "");
        return;
    }
    struct buf lines = {0};
    wire_write_run(&lines, file);
    membership->run = run;
    ask(membership, &lines, WIRE_VERDICT);
}

static void take_welcome(struct membership *membership, const struct wire_welcome *welcome)
{
    struct store *store = membership->options.store;
    if (!str_equal(membership->status.name, welcome->member))
        log_info("this server is in the league of %s, as %s", welcome->league, welcome->member);
    STR_COPY(membership->status.name, welcome->member);
    char hex[DIGEST_HEX_BYTES];
    membership->hello.was = membership->offered;
    crypto_to_hex(membership->offered.bytes, DIGEST_BYTES, hex);
    store_change_setting(store, WELCOMED_KEY, hex);
    store_set_league(store, STORE_LEAGUE_MEMBER, welcome->league);
    store_set_daily_turn(store, welcome->turn_s);
    store_learn_daily_seeds(store, welcome->days);
    ask_changes(membership);
}

static void take_changes(struct membership *membership, struct store_changes *changes)
{
    bool has_more = changes->has_more;
    store_apply_changes(membership->options.store, changes);
    if (has_more) {
        ask_changes(membership);
        return;
    }
    membership->status.synced = time(NULL);
    membership->is_woken = false;
    membership->is_fetching = true;
    outbox_next(membership->options.store, on_next, membership);
}

static void take_verdict(struct membership *membership, const struct verdict *verdict)
{
    outbox_settle(membership->options.store, membership->run, verdict);
    if (verdict->kind == VERDICT_LATER)
        end_call(membership, verdict->reason);
    else
        ask_changes(membership);
}

static void take(struct membership *membership, struct wire_reply *reply)
{
    bool is_expected = reply->type == membership->expected;
    membership->expected = WIRE_OTHER;
    if (reply->type == WIRE_ERROR)
        end_call(membership, *reply->error ? reply->error : "it refused the call");
    else if (!is_expected)
        end_call(membership, "it answered out of turn");
    else if (reply->type == WIRE_WELCOME)
        take_welcome(membership, &reply->welcome);
    else if (reply->type == WIRE_CHANGES)
        take_changes(membership, &reply->changes);
    else
        take_verdict(membership, &reply->verdict);
}

static void on_too_long(void *membership)
{
    end_call(membership, "its answer makes no sense; both ends need the same release");
}

static void on_line(void *membership, char *line, size_t size)
{
    struct wire_reply reply;
    if (!wire_read_reply(line, size, &reply))
        on_too_long(membership);
    else if (reply.type != WIRE_OTHER)
        take(membership, &reply);
    store_changes_free(&reply.changes);
}

static void on_ready(void *owner)
{
    struct membership *membership = owner;
    membership->stream = dial_take_stream(&membership->dial);
    if (!membership->stream)
        return;
    struct digest found = stream_fingerprint(membership->stream);
    if (!crypto_equal(&found, &membership->options.invite.code.fingerprint, sizeof found)) {
        end_call(membership, "the server there is not the one in the invite, so nothing was sent "
                             "to it; ask the league's host for a new invite");
        return;
    }
    struct buf lines = {0};
    membership->offered = crypto_digest(&membership->hello.key, sizeof membership->hello.key);
    wire_write_hello(&lines, &membership->hello);
    ask(membership, &lines, WIRE_WELCOME);
}

static void on_dial_failed(void *membership, bool resolved, enum stream_end end, const char *why)
{
    (void)end;
    char problem[WIRE_TEXT_BYTES];
    STR_FORMAT(problem, "it cannot be %s (%s)", resolved ? "reached" : "found", why);
    end_call(membership, problem);
}

static void on_ended(void *owner, enum stream_end end, const char *why)
{
    struct membership *membership = owner;
    if (!membership->stream) {
        dial_try_next(&membership->dial, end, why);
        return;
    }
    membership->stream = NULL;
    on_dial_failed(membership, true, end, why);
}

void membership_wake(struct membership *membership)
{
    membership->is_woken = true;
    if (membership->is_calling || membership->is_stopped)
        return;
    /* A call that broke off has yet to hear from the outbox, and must not be taken for this one. */
    if (membership->is_fetching) {
        uv_timer_start(&membership->timer, on_call_due, OUTBOX_RETRY_MS, 0);
        return;
    }
    uv_timer_stop(&membership->timer);
    membership->is_calling = true;
    dial_start(&membership->dial);
}

void membership_replace_secret(struct store *store)
{
    struct digest secret;
    char hex[DIGEST_HEX_BYTES];
    crypto_random(secret.bytes, DIGEST_BYTES);
    crypto_to_hex(secret.bytes, DIGEST_BYTES, hex);
    store_set_setting(store, SECRET_KEY, hex);
}

/* Each league sees another key, so none can pose as this server to another. */
static struct digest make_key(struct store *store, const struct digest *league)
{
    struct digest parts[2] = {*league};
    while (!crypto_from_hex(store_setting_text(store, SECRET_KEY), parts[1].bytes, DIGEST_BYTES))
        membership_replace_secret(store);
    return crypto_digest(parts, sizeof parts);
}

void membership_take_new_key(struct membership *membership)
{
    const struct membership_options *options = &membership->options;
    membership->hello.key = make_key(options->store, &options->invite.code.fingerprint);
    membership_wake(membership);
}

void membership_rename(struct membership *membership, const char *name)
{
    STR_COPY(membership->hello.name, name);
}

static void init_timer(struct membership *membership, uv_timer_t *timer)
{
    uv_timer_init(membership->options.loop, timer);
    timer->data = membership;
    membership->timer_count++;
}

struct membership *membership_start(const struct membership_options *options,
                                    struct failure *failure)
{
    static const struct stream_kind to_league = {.line_bytes_max = REPLY_BYTES_MAX,
                                                 .queue_bytes_max = 2 * (size_t)WIRE_RUN_BYTES_MAX,
                                                 .ready = on_ready,
                                                 .line = on_line,
                                                 .too_long = on_too_long,
                                                 .ended = on_ended};
    struct net *net = net_new_client(options->loop, failure);
    if (!net)
        return NULL;
    struct membership *membership = mem_alloc(1, sizeof *membership);
    membership->options = *options;
    const struct invite *invite = &membership->options.invite;
    address_format(&invite->address, membership->status.address);
    membership->hello.key = make_key(options->store, &invite->code.fingerprint);
    crypto_from_hex(store_setting_text(options->store, WELCOMED_KEY), membership->hello.was.bytes,
                    DIGEST_BYTES);
    invite_code_format(&invite->code, membership->hello.invite);
    STR_COPY(membership->hello.name, options->name);
    membership->dial = (struct dial){.net = net,
                                     .address = &invite->address,
                                     .kind = &to_league,
                                     .owner = membership,
                                     .failed = on_dial_failed,
                                     .beat_ms = BEAT_MS,
                                     .is_https = invite->scheme == INVITE_HTTPS};
    init_timer(membership, &membership->dial.timer);
    init_timer(membership, &membership->timer);
    init_timer(membership, &membership->settle_timer);
    if (store_league_role(options->store) != STORE_LEAGUE_MEMBER)
        store_set_league(options->store, STORE_LEAGUE_MEMBER, membership->status.address);
    /* From the loop, by when the key is on the disk. */
    uv_update_time(options->loop);
    uv_timer_start(&membership->timer, on_call_due, 0, 0);
    uv_timer_start(&membership->settle_timer, on_settle_due, SETTLE_MS, 0);
    return membership;
}

void membership_stop(struct membership *membership)
{
    membership->is_stopped = true;
    hang_up(membership);
}

static void on_timer_closed(uv_handle_t *timer)
{
    struct membership *membership = timer->data;
    if (--membership->timer_count == 0)
        free(membership);
}

void membership_free(struct membership *membership)
{
    net_close(membership->dial.net);
    uv_close((uv_handle_t *)&membership->dial.timer, on_timer_closed);
    uv_close((uv_handle_t *)&membership->timer, on_timer_closed);
    uv_close((uv_handle_t *)&membership->settle_timer, on_timer_closed);
}

bool membership_is_settled(const struct membership *membership)
{
    return membership->is_settled;
}

bool membership_is_calling(const struct membership *membership)
{
    return membership->is_calling;
}

const struct membership_status *membership_status(const struct membership *membership)
{
    return &membership->status;
}
