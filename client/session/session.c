/* Talking over a session's connection: the login, requests, actions and pings, and resuming. */
#include "client/session/connection.h"
#include "common/base/mem.h"
#include "common/base/str.h"

/* Requests beyond this, made while the connection is down, are dropped. */
enum { WAITING_BYTES_MAX = 64 << 10 };
enum { SILENT_BEATS_MAX = 4 };

struct session *session_new(const struct session_driver *driver,
                            const struct session_options *options,
                            const struct session_handlers *handlers, void *owner)
{
    struct session *session = mem_alloc(1, sizeof *session);
    *session = (struct session){.driver = *driver,
                                .options = *options,
                                .handlers = handlers,
                                .owner = owner,
                                .told = SESSION_CLOSED,
                                .finish_at_ms = SESSION_NO_DEADLINE,
                                .rng = rng_stream(options->seed, 0)};
    session_connect(session);
    return session;
}

void session_free(struct session *session)
{
    VEC_FREE(&session->queue.acts);
    buf_free(&session->waiting);
    buf_free(&session->question);
    free(session);
}

static void send_lines(struct session *session, const struct buf *lines)
{
    if (lines->size)
        session->driver.send(session->driver.context, lines->bytes, lines->size);
}

static void transmit(struct session *session, const struct request *request)
{
    struct buf line = {0};
    request_write(&line, request);
    send_lines(session, &line);
    buf_free(&line);
}

static bool say_hello(struct session *session, struct failure *failure)
{
    struct request request = {.type = REQUEST_HELLO,
                              .hello = {.link = session->options.link_only,
                                        .aside = session->options.aside,
                                        .takes_pass = true,
                                        .short_packs = true,
                                        .short_maps = true}};
    /* Once only: from then on it is the key that counts, and a device that has lost its key
     * should not slip back in unnoticed. */
    if (!session->was_welcomed)
        STR_COPY(request.hello.pass, session->pass);
    STR_COPY(request.hello.name, session->name);
    if (!session->driver.sign(session->driver.context, &request.hello, failure))
        return false;
    session->phase = PHASE_LOGGING_IN;
    transmit(session, &request);
    return true;
}

static void announce_online(struct session *session)
{
    if (session->told != SESSION_ONLINE)
        session_tell(session, SESSION_ONLINE, "");
}

static void schedule_beat(struct session *session)
{
    int beat_ms = session->options.beat_ms ? session->options.beat_ms : SESSION_BEAT_MS;
    if (beat_ms > 0)
        session_schedule(session, session_now_ms(session) + (uint64_t)beat_ms);
}

void session_connected(struct session *session)
{
    if (session->phase != PHASE_CONNECTING)
        return;
    session->phase = PHASE_ANONYMOUS;
    session->was_connected = session->heard_traffic = true;
    session->pongs_due = session->own_pong_in = 0;
    schedule_beat(session);
    struct failure failure;
    if (!*session->name)
        send_lines(session, &session->question);
    else if (!say_hello(session, &failure))
        session_fail(session, failure.text);
    if (session->phase != PHASE_ENDED && !session->was_welcomed)
        announce_online(session);
}

void session_log_in(struct session *session, const char *name)
{
    session_log_in_by_pass(session, name, "");
}

void session_log_in_by_pass(struct session *session, const char *name, const char *pass)
{
    if (session->phase == PHASE_ENDED || session->phase > PHASE_ANONYMOUS)
        return;
    STR_COPY(session->name, name);
    STR_COPY(session->pass, pass);
    buf_free(&session->question);
    /* Connecting again meets the same failure, where it can be reported. */
    if (session->phase == PHASE_ANONYMOUS && !say_hello(session, NULL))
        session_hang_up(session, PHASE_DORMANT);
    if (session->phase == PHASE_DORMANT)
        session_connect(session);
}

static void recall_pass(const struct session *session, char pass[static PASS_BYTES])
{
    pass[0] = '\0';
    if (session->driver.recall_pass)
        session->driver.recall_pass(session->driver.context, session->name, pass);
}

static void remember_pass(const struct session *session, const char *pass)
{
    if (*pass && session->driver.remember_pass)
        session->driver.remember_pass(session->driver.context, session->name, pass);
}

static void ask_for_pass_if_due(struct session *session)
{
    if (!session->is_pass_due || session->phase != PHASE_LOGGED_IN)
        return;
    session->is_pass_due = false;
    struct request request = {.type = REQUEST_PASS, .pass.replace = session->replaces_pass};
    if (*session->pass)
        STR_COPY(request.pass.held, session->pass);
    else
        recall_pass(session, request.pass.held);
    transmit(session, &request);
}

void session_send(struct session *session, const struct request *request)
{
    if (request->type == REQUEST_PASS) {
        session->is_pass_due = true;
        session->replaces_pass = request->pass.replace;
        ask_for_pass_if_due(session);
        return;
    }
    bool is_up = session->phase == PHASE_LOGGED_IN || session->phase == PHASE_ANONYMOUS;
    if (is_up) {
        session->pongs_due += request->type == REQUEST_PING;
        transmit(session, request);
    }
    bool needs_no_login = request->type == REQUEST_SCORES || request->type == REQUEST_REPLAY ||
                          request->type == REQUEST_WHOSE;
    if (!*session->name && needs_no_login) {
        buf_resize(&session->question, 0);
        request_write(&session->question, request);
    } else if (!is_up && session->waiting.size < WAITING_BYTES_MAX) {
        request_write(&session->waiting, request);
    }
    if (session->phase == PHASE_DORMANT)
        session_connect(session);
}

bool session_act(struct session *session, const struct command *command)
{
    if (session->phase == PHASE_ENDED || session->queue.acts.count >= SESSION_ACTS_MAX)
        return false;
    int64_t seq = act_queue_add(&session->queue, command, session_now_ms(session));
    if (session->phase == PHASE_LOGGED_IN)
        transmit(session, &(struct request){REQUEST_ACT, .act = {seq, *command}});
    return true;
}

int session_acts_unanswered(const struct session *session)
{
    return (int)session->queue.acts.count;
}

void session_save_acts(const struct session *session, struct buf *text)
{
    act_queue_save(&session->queue, text);
}

void session_restore_acts(struct session *session, const char *text)
{
    act_queue_restore(&session->queue, text, SESSION_ACTS_MAX);
}

static void ping(struct session *session)
{
    if (session->own_pong_in)
        return;
    session->own_pong_in = ++session->pongs_due;
    session->pinged_at_ms = session_now_ms(session);
    transmit(session, &(struct request){.type = REQUEST_PING});
}

static void report_round_trip(struct session *session, uint64_t sent_at_ms)
{
    if (sent_at_ms && session->handlers->round_trip && session->phase != PHASE_ENDED)
        session->handlers->round_trip(session->owner, (int)(session_now_ms(session) - sent_at_ms));
}

static void pass_on(struct session *session, struct reply *reply)
{
    session->handlers->reply(session->owner, reply);
}

/* `reply` is the one that completes the login. */
static void complete_login(struct session *session, struct reply *reply)
{
    session->phase = PHASE_LOGGED_IN;
    int64_t seq = session->queue.acked;
    VEC_EACH (struct queued_act, act, &session->queue.acts) {
        act->sent_at_ms = session_now_ms(session);
        transmit(session, &(struct request){REQUEST_ACT, .act = {++seq, act->command}});
    }
    send_lines(session, &session->waiting);
    buf_free(&session->waiting);
    ask_for_pass_if_due(session);
    session->failed_attempts = 0;
    announce_online(session);
    if (session->phase != PHASE_ENDED)
        pass_on(session, reply);
}

/* `name` is what the server calls the player. */
static void accept_name(struct session *session, const char *name)
{
    const struct session_driver *driver = &session->driver;
    bool is_renamed =
        !str_equal(name, session->name) && driver->copy_key(driver->context, session->name, name);
    if (is_renamed) {
        char pass[PASS_BYTES];
        recall_pass(session, pass);
        STR_COPY(session->name, name);
        remember_pass(session, pass);
    }
    if (is_renamed || !session->was_welcomed)
        driver->remember_name(driver->context, session->name);
    session->was_welcomed = true;
}

static void hear_welcome(struct session *session, struct reply *reply)
{
    if (session->phase != PHASE_LOGGING_IN)
        return;
    if (!reply->welcome.is_other_code && !session->was_welcomed && session->driver.remember_invite)
        session->driver.remember_invite(session->driver.context);
    accept_name(session, reply->welcome.name);
    if (reply->welcome.run) {
        session->phase = PHASE_RESUMING;
        pass_on(session, reply);
    } else {
        act_queue_drop(&session->queue);
        complete_login(session, reply);
    }
}

static void hear_view(struct session *session, struct reply *reply)
{
    if (session->phase == PHASE_RESUMING && reply->view.full) {
        act_queue_resume(&session->queue, &reply->view);
        complete_login(session, reply);
        return;
    }
    uint64_t sent_at_ms = act_queue_see_view(&session->queue, &reply->view);
    pass_on(session, reply);
    report_round_trip(session, sent_at_ms);
}

static void hear_refused_login(struct session *session, struct reply *reply)
{
    if (!session->was_welcomed) {
        session->phase = PHASE_ANONYMOUS;
        session->name[0] = '\0';
        reply->error.re = request_name(REQUEST_HELLO);
        pass_on(session, reply);
    } else if (!*reply->error.re || str_equal(reply->error.code, "too_fast")) {
        /* The server is busy, and has nothing against this player. */
        session_lost(session, reply->error.text);
    } else {
        session_fail(session, reply->error.text);
    }
}

static void hear_error(struct session *session, struct reply *reply)
{
    bool answers_act = str_equal(reply->error.re, request_name(REQUEST_ACT));
    if (session->phase == PHASE_LOGGING_IN) {
        hear_refused_login(session, reply);
    } else if (session->phase == PHASE_RESUMING) {
        /* The run could not be shown after all. */
        act_queue_drop(&session->queue);
        complete_login(session, reply);
    } else if (!answers_act || act_queue_see_error(&session->queue, &reply->error)) {
        bool unasked = session_is_idle(session) && !*reply->error.re;
        buf_free(&session->question);
        if (!unasked)
            pass_on(session, reply);
    }
}

static void hear_pong(struct session *session, struct reply *reply)
{
    session->pongs_due -= session->pongs_due > 0;
    if (session->own_pong_in && --session->own_pong_in == 0)
        report_round_trip(session, session->pinged_at_ms);
    else
        pass_on(session, reply);
}

static void hear_pass(struct session *session, struct reply *reply)
{
    char pass[PASS_BYTES];
    if (pass_parse(reply->pass.pass, pass, NULL) && reply->pass.is_new)
        remember_pass(session, pass);
    /* What the driver has is asked of it each time, since another client may replace it. */
    char kept[PASS_BYTES];
    recall_pass(session, kept);
    STR_COPY(session->pass, str_equal(kept, pass) ? "" : pass);
    pass_on(session, reply);
}

static void hear_bye(struct session *session, const struct reply_bye *bye)
{
    const char *reason = *bye->text ? bye->text : bye->reason;
    if (bye->retry || session_is_idle(session))
        session_lost(session, reason);
    else
        session_fail(session, reason);
}

static void hear(struct session *session, struct reply *reply)
{
    switch (reply->type) {
    case REPLY_UNKNOWN:
        break;
    case REPLY_WELCOME:
        hear_welcome(session, reply);
        break;
    case REPLY_VIEW:
        hear_view(session, reply);
        break;
    case REPLY_ERROR:
        hear_error(session, reply);
        break;
    case REPLY_PONG:
        hear_pong(session, reply);
        break;
    case REPLY_BYE:
        hear_bye(session, &reply->bye);
        break;
    case REPLY_PASS:
        hear_pass(session, reply);
        break;
    case REPLY_LINK:
        if (session->phase == PHASE_LOGGING_IN)
            accept_name(session, session->name);
        pass_on(session, reply);
        break;
    case REPLY_WHOSE:
    case REPLY_SCORES:
    case REPLY_REPLAY:
        buf_free(&session->question);
        pass_on(session, reply);
        break;
    default:
        pass_on(session, reply);
    }
}

void session_note_traffic(struct session *session)
{
    session->heard_traffic = true;
}

static bool is_finishing(const struct session *session)
{
    return session->finish_at_ms != SESSION_NO_DEADLINE;
}

void session_finish(struct session *session)
{
    if (session->phase == PHASE_ENDED)
        return;
    if (!session->queue.acts.count)
        session->finish_at_ms = session_now_ms(session);
    else if (!is_finishing(session))
        session->finish_at_ms = session_now_ms(session) + SESSION_FINISH_MS;
    session_schedule(session, session->due_at_ms);
}

void session_receive(struct session *session, const char *line, size_t size)
{
    if (session->phase < PHASE_ANONYMOUS)
        return;
    session->heard_traffic = true;
    struct reply reply;
    if (!reply_read(line, size, &reply, NULL)) {
        session->heard_nonsense = true;
        return;
    }
    session->heard_sense = true;
    hear(session, &reply);
    reply_free(&reply);
    if (is_finishing(session))
        session_finish(session);
}

/* Beats are counted, not time, so that a client that was suspended does not blame the server. */
static void beat(struct session *session)
{
    session->silent_beats = session->heard_traffic ? 0 : session->silent_beats + 1;
    session->heard_traffic = false;
    schedule_beat(session);
    if (session->silent_beats >= SILENT_BEATS_MAX ||
        (session->silent_beats && session_is_idle(session)))
        session_lost(session, "the server has stopped answering");
    else if (session->silent_beats)
        ping(session);
}

void session_wake(struct session *session)
{
    uint64_t now_ms = session_now_ms(session);
    if (now_ms >= session->finish_at_ms) {
        session_stop(session);
        session_tell(session, SESSION_FINISHED, "");
    } else if (now_ms < session->due_at_ms) {
        session_schedule(session, session->due_at_ms);
    } else if (session->phase == PHASE_BACKING_OFF) {
        session_connect(session);
    } else {
        beat(session);
    }
}
