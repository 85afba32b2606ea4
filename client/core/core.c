#include "client/core/core.h"

#include "client/session/session.h"
#include "common/base/mem.h"
#include "common/proto/replay_chunk.h"

struct core {
    struct core_driver driver;
    struct ui_plan plan;
    const struct settings *settings;
    struct session *session;
    struct ui_port port;
    struct ui *ui; /* Null until connected. */
    bool is_screen_open;
    bool touch;
    bool was_welcomed;
    bool has_sent; /* Since this update began. */
    bool has_exited;

    /* The chunk of a replay that is being inflated. Only the latest is wanted. */
    struct reply replay;
    int inflate_job;
};

static void close_screen(struct core *core)
{
    if (core->is_screen_open)
        core->driver.close_screen(core->driver.context);
    core->is_screen_open = false;
}

static void end(struct core *core, const char *problem)
{
    if (core->has_exited)
        return;
    core->has_exited = true;
    close_screen(core);
    session_stop(core->session);
    core->driver.exit(core->driver.context, problem, session_acts_unanswered(core->session));
}

static void on_ui_quit(void *context, const char *problem)
{
    struct core *core = context;
    if (problem) {
        end(core, problem);
    } else {
        close_screen(core);
        session_finish(core->session);
    }
}

static int64_t now_ms(void *context)
{
    const struct session_driver *driver = &((const struct core *)context)->driver.session;
    return (int64_t)driver->now_ms(driver->context);
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    const struct core *core = context;
    return core->driver.utc_offset_s(core->driver.context, unix_time);
}

static void send_request(void *context, const struct request *request)
{
    struct core *core = context;
    if (request->type == REQUEST_HELLO)
        session_log_in_by_pass(core->session, request->hello.name, request->hello.pass);
    else if (request->type == REQUEST_ACT)
        session_act(core->session, &request->act.command);
    else
        session_send(core->session, request);
    core->has_sent = true;
}

static int acts_unanswered(void *context)
{
    const struct core *core = context;
    return session_acts_unanswered(core->session);
}

static void copy(void *context, const char *text)
{
    const struct core *core = context;
    core->driver.copy(core->driver.context, text);
}

static void open_screen(struct core *core)
{
    core->is_screen_open = true;
    core->driver.open_screen(core->driver.context);
    core->ui = ui_new(&core->port, &core->plan, core->settings);
    ui_set_touch(core->ui, core->touch);
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct core *core = owner;
    if (state == SESSION_CLOSED || state == SESSION_FINISHED)
        end(core, state == SESSION_CLOSED ? reason : NULL);
    else if (!core->ui)
        open_screen(core);
    else if (state == SESSION_RECONNECTING)
        ui_disconnected(core->ui, reason);
    else if (!core->was_welcomed)
        ui_connected(core->ui);
}

static void start_inflating(struct core *core, struct reply *reply)
{
    reply_free(&core->replay);
    core->replay = *reply;
    *reply = (struct reply){0};
    core->driver.inflate(core->driver.context, ++core->inflate_job, &core->replay.replay.data,
                         REPLAY_CHUNK_BYTES_MAX);
}

void core_inflated(struct core *core, int job, const struct buf *bytes)
{
    if (job != core->inflate_job || core->replay.type != REPLY_REPLAY)
        return;
    /* With no lines, the ui reports the chunk as damaged. */
    if (bytes)
        buf_add(&core->replay.replay.lines, buf_text(bytes), bytes->size);
    if (core->is_screen_open)
        ui_receive(core->ui, &core->replay);
    reply_free(&core->replay);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct core *core = owner;
    core->was_welcomed |= reply->type == REPLY_WELCOME;
    if (!core->is_screen_open)
        return;
    if (reply->type == REPLY_REPLAY)
        start_inflating(core, reply);
    else
        ui_receive(core->ui, reply);
}

static void on_round_trip(void *owner, int round_trip_ms)
{
    const struct core *core = owner;
    if (core->is_screen_open)
        ui_round_trip(core->ui, round_trip_ms);
}

struct core *core_new(const struct core_driver *driver, const struct ui_plan *plan,
                      const struct settings *settings, uint64_t seed)
{
    static const struct session_handlers handlers = {on_state, on_reply, on_round_trip};
    struct core *core = mem_alloc(1, sizeof *core);
    *core = (struct core){.driver = *driver, .plan = *plan, .settings = settings};
    core->port = (struct ui_port){.context = core,
                                  .now_ms = now_ms,
                                  .utc_offset_s = utc_offset_s,
                                  .send = send_request,
                                  .acts_unanswered = acts_unanswered,
                                  .copy = driver->copy ? copy : NULL,
                                  .quit = on_ui_quit};
    core->session =
        session_new(&driver->session, &(struct session_options){.seed = seed}, &handlers, core);
    return core;
}

void core_free(struct core *core)
{
    if (core->ui)
        ui_free(core->ui);
    reply_free(&core->replay);
    session_free(core->session);
    free(core);
}

void core_save_acts(const struct core *core, struct buf *text)
{
    session_save_acts(core->session, text);
}

void core_restore_acts(struct core *core, const char *text)
{
    session_restore_acts(core->session, text);
}

struct session *core_session(struct core *core)
{
    return core->session;
}

void core_keys(struct core *core, const struct key *keys, size_t count)
{
    if (core->is_screen_open)
        ui_keys(core->ui, keys, count);
}

void core_set_touch(struct core *core, bool touch)
{
    core->touch = touch;
    if (core->is_screen_open)
        ui_set_touch(core->ui, touch);
}

void core_quit(struct core *core)
{
    if (core->is_screen_open)
        ui_quit(core->ui);
}

void core_repaint(struct core *core)
{
    if (core->is_screen_open)
        ui_repaint(core->ui);
}

struct ui_frame core_update(struct core *core, struct canvas *canvas)
{
    if (!core->is_screen_open)
        return (struct ui_frame){.wake_in_ms = -1};
    core->has_sent = false;
    struct ui_frame frame = ui_update(core->ui, canvas);
    if (core->has_sent)
        frame.wake_in_ms = 0;
    return frame;
}
