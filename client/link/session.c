/* Talking over a link's connection: the login, requests and actions, and resuming them. */
#include "client/link/internal.h"
#include "common/base/str.h"

/* Requests beyond this, made while the link is down, are dropped. */
enum { WAITING_BYTES_MAX = 64 << 10 };

static uint64_t now_ms(const struct link *link)
{
    return uv_now(link->timer.loop);
}

static void transmit(struct link *link, const struct request *request)
{
    struct buf line = {0};
    request_write(&line, request);
    stream_send(link->stream, line.bytes, line.size);
    buf_free(&line);
}

static void transmit_act(struct link *link, int64_t seq, const struct command *command)
{
    transmit(link, &(struct request){REQUEST_ACT, .act = {seq, *command}});
}

static void release_waiting(struct link *link)
{
    stream_send(link->stream, link->waiting.bytes, link->waiting.size);
    buf_free(&link->waiting);
}

static bool say_hello(struct link *link, struct failure *failure)
{
    const struct link_options *options = &link->options;
    struct request request = {.type = REQUEST_HELLO, .hello.link = options->link_only};
    STR_COPY(request.hello.name, link->name);
    STR_COPY(request.hello.key, options->key);
    if (options->has_invite)
        invite_code_format(&options->invite, request.hello.invite);
    if (options->keystore.sign &&
        !options->keystore.sign(options->keystore.context, &request.hello, failure))
        return false;
    link->phase = PHASE_LOGGING_IN;
    transmit(link, &request);
    return true;
}

bool session_is_idle(const struct link *link)
{
    return !*link->name && !link->question.size;
}

void session_begin(struct link *link)
{
    link->phase = PHASE_ANONYMOUS;
    link->pongs_due = link->own_pong_in = 0;
    struct failure failure;
    if (!*link->name)
        stream_send(link->stream, link->question.bytes, link->question.size);
    else if (!say_hello(link, &failure))
        link_end(link, failure.text);
    if (link->phase != PHASE_ENDED && !link->was_welcomed)
        link_announce_online(link);
}

void link_log_in(struct link *link, const char *name)
{
    if (link->phase == PHASE_ENDED || link->phase > PHASE_ANONYMOUS)
        return;
    STR_COPY(link->name, name);
    buf_free(&link->question);
    if (link->phase == PHASE_ANONYMOUS && !say_hello(link, NULL)) {
        /* Dialling again meets the same failure, where it can be reported. */
        stream_close(link->stream);
        link->stream = NULL;
        link->phase = PHASE_DORMANT;
    }
    if (link->phase == PHASE_DORMANT)
        link_dial(link);
}

void link_send(struct link *link, const struct request *request)
{
    bool is_up = link->phase == PHASE_LOGGED_IN || link->phase == PHASE_ANONYMOUS;
    if (is_up) {
        link->pongs_due += request->type == REQUEST_PING;
        transmit(link, request);
    }
    bool needs_no_login = request->type == REQUEST_SCORES || request->type == REQUEST_REPLAY ||
                          request->type == REQUEST_WHOSE;
    if (!*link->name && needs_no_login) {
        buf_resize(&link->question, 0);
        request_write(&link->question, request);
    } else if (!is_up && link->waiting.size < WAITING_BYTES_MAX) {
        request_write(&link->waiting, request);
    }
    if (link->phase == PHASE_DORMANT)
        link_dial(link);
}

bool link_act(struct link *link, const struct command *command)
{
    if (link->phase == PHASE_ENDED || link->queue.acts.count >= LINK_ACTS_MAX)
        return false;
    int64_t seq = act_queue_add(&link->queue, command, now_ms(link));
    if (link->phase == PHASE_LOGGED_IN) {
        transmit_act(link, seq, command);
        /* Whatever the owner draws next should not delay it. */
        stream_flush(link->stream);
    }
    return true;
}

int link_acts_unanswered(const struct link *link)
{
    return (int)link->queue.acts.count;
}

void session_ping(struct link *link)
{
    if (link->own_pong_in)
        return;
    link->own_pong_in = ++link->pongs_due;
    link->pinged_at_ms = now_ms(link);
    transmit(link, &(struct request){.type = REQUEST_PING});
}

static void report_round_trip(struct link *link, uint64_t sent_at_ms)
{
    if (sent_at_ms && link->handlers->round_trip && link->phase != PHASE_ENDED)
        link->handlers->round_trip(link->owner, (int)(now_ms(link) - sent_at_ms));
}

static void pass_on(struct link *link, struct reply *reply)
{
    link->handlers->reply(link->owner, reply);
}

/* `reply` is the one that completes the login. */
static void go_on(struct link *link, struct reply *reply)
{
    link->phase = PHASE_LOGGED_IN;
    int64_t seq = link->queue.acked;
    VEC_EACH (struct queued_act, act, &link->queue.acts) {
        act->sent_at_ms = now_ms(link);
        transmit_act(link, ++seq, &act->command);
    }
    release_waiting(link);
    link->failed_attempts = 0;
    link_announce_online(link);
    if (link->phase != PHASE_ENDED)
        pass_on(link, reply);
}

/* `name` is what the server calls the player. */
static void accept_name(struct link *link, const char *name)
{
    const struct link_keystore *keystore = &link->options.keystore;
    bool is_renamed = !str_equal(name, link->name) && keystore->renamed &&
                      keystore->renamed(keystore->context, link->name, name);
    if (is_renamed)
        STR_COPY(link->name, name);
    if ((is_renamed || !link->was_welcomed) && keystore->welcomed)
        keystore->welcomed(keystore->context, link->name);
    link->was_welcomed = true;
}

static void hear_welcome(struct link *link, struct reply *reply)
{
    if (link->phase != PHASE_LOGGING_IN)
        return;
    accept_name(link, reply->welcome.name);
    if (reply->welcome.run) {
        link->phase = PHASE_RESUMING;
        pass_on(link, reply);
    } else {
        act_queue_drop(&link->queue);
        go_on(link, reply);
    }
}

static void hear_view(struct link *link, struct reply *reply)
{
    if (link->phase == PHASE_RESUMING && reply->view.full) {
        act_queue_resume(&link->queue, &reply->view);
        go_on(link, reply);
        return;
    }
    uint64_t sent_at_ms = act_queue_see_view(&link->queue, &reply->view);
    pass_on(link, reply);
    report_round_trip(link, sent_at_ms);
}

static void hear_refused_login(struct link *link, struct reply *reply)
{
    if (!link->was_welcomed) {
        link->phase = PHASE_ANONYMOUS;
        link->name[0] = '\0';
        reply->error.re = request_name(REQUEST_HELLO);
        pass_on(link, reply);
    } else if (!*reply->error.re || str_equal(reply->error.code, "too_fast")) {
        /* The server is busy, and has nothing against this player. */
        link_lose(link, reply->error.text);
    } else {
        link_end(link, reply->error.text);
    }
}

static void hear_error(struct link *link, struct reply *reply)
{
    bool answers_act = str_equal(reply->error.re, request_name(REQUEST_ACT));
    if (link->phase == PHASE_LOGGING_IN) {
        hear_refused_login(link, reply);
    } else if (link->phase == PHASE_RESUMING) {
        /* The run could not be shown after all. */
        act_queue_drop(&link->queue);
        go_on(link, reply);
    } else if (!answers_act || act_queue_see_error(&link->queue, &reply->error)) {
        bool unasked = session_is_idle(link) && !*reply->error.re;
        buf_free(&link->question);
        if (!unasked)
            pass_on(link, reply);
    }
}

static void hear_pong(struct link *link, struct reply *reply)
{
    link->pongs_due -= link->pongs_due > 0;
    if (link->own_pong_in && --link->own_pong_in == 0)
        report_round_trip(link, link->pinged_at_ms);
    else
        pass_on(link, reply);
}

static void hear_bye(struct link *link, const struct reply_bye *bye)
{
    const char *reason = *bye->text ? bye->text : bye->reason;
    if (bye->retry || session_is_idle(link))
        link_lose(link, reason);
    else
        link_end(link, reason);
}

void session_hear(struct link *link, struct reply *reply)
{
    switch (reply->type) {
    case REPLY_UNKNOWN:
        break;
    case REPLY_WELCOME:
        hear_welcome(link, reply);
        break;
    case REPLY_VIEW:
        hear_view(link, reply);
        break;
    case REPLY_ERROR:
        hear_error(link, reply);
        break;
    case REPLY_PONG:
        hear_pong(link, reply);
        break;
    case REPLY_BYE:
        hear_bye(link, &reply->bye);
        break;
    case REPLY_LINK:
        if (link->phase == PHASE_LOGGING_IN)
            accept_name(link, link->name);
        pass_on(link, reply);
        break;
    case REPLY_WHOSE:
    case REPLY_SCORES:
    case REPLY_REPLAY:
        buf_free(&link->question);
        pass_on(link, reply);
        break;
    default:
        pass_on(link, reply);
    }
}
