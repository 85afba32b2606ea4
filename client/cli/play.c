#include "client/cli/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client/tty/console.h"
#include "client/tty/settings_file.h"
#include "client/tty/terminal.h"

/* How long a quit waits for the answers to the last actions. */
enum { PARTING_MS = 3000 };

struct play {
    uv_loop_t *loop;
    const struct ui_plan *plan;
    const struct settings *settings;
    struct ui_port port;
    struct link *link;
    struct ui *ui;           /* Null until connected. */
    struct console *console; /* Null while there is no screen. */
    bool welcomed;

    uv_timer_t parting;
    bool quitting;
    bool done;
    bool failed;
    struct failure failure;
};

static void on_parting_over(uv_timer_t *timer)
{
    struct play *play = timer->data;
    play->done = true;
    uv_stop(play->loop);
}

static void on_quit(uv_timer_t *timer)
{
    struct play *play = timer->data;
    if (play->console)
        console_close(play->console);
    play->console = NULL;
    if (play->failed || link_acts_unanswered(play->link) == 0)
        on_parting_over(timer);
    else
        uv_timer_start(timer, on_parting_over, PARTING_MS, 0);
}

static void quit(struct play *play, const char *problem)
{
    if (problem && !play->failed) {
        play->failed = true;
        failure_set(&play->failure, "%s", problem);
    }
    play->quitting = true;
    uv_timer_start(&play->parting, on_quit, 0, 0);
}

static void on_ui_quit(void *context, const char *problem)
{
    quit(context, problem);
}

static int64_t now_ms(void *context)
{
    (void)context;
    return (int64_t)(uv_hrtime() / 1000000);
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)context;
    time_t when = (time_t)unix_time;
    struct tm local;
    return localtime_r(&when, &local) ? (int)local.tm_gmtoff : 0;
}

static void send_request(void *context, const struct request *request)
{
    const struct play *play = context;
    if (request->type == REQUEST_HELLO)
        link_log_in(play->link, request->hello.name);
    else if (request->type == REQUEST_ACT)
        link_act(play->link, &request->act.command);
    else
        link_send(play->link, request);
    if (play->console)
        console_stay_awake(play->console);
}

static int acts_unanswered(void *context)
{
    const struct play *play = context;
    return link_acts_unanswered(play->link);
}

static void open_screen(struct play *play)
{
    struct failure failure;
    play->ui = ui_new(&play->port, play->plan, play->settings);
    play->console = console_open(play->loop, play->ui, play->settings, &failure);
    if (!play->console)
        quit(play, failure.text);
}

static void on_state(void *owner, enum session_state state, const char *reason)
{
    struct play *play = owner;
    if (state == SESSION_CLOSED)
        quit(play, reason);
    else if (!play->ui)
        open_screen(play);
    else if (state == SESSION_RECONNECTING)
        ui_disconnected(play->ui, reason);
    else if (!play->welcomed)
        ui_connected(play->ui);
}

static void on_reply(void *owner, struct reply *reply)
{
    struct play *play = owner;
    play->welcomed |= reply->type == REPLY_WELCOME;
    if (play->quitting && link_acts_unanswered(play->link) == 0)
        quit(play, NULL);
    else if (!play->quitting && play->ui)
        ui_receive(play->ui, reply);
}

static void on_round_trip(void *owner, int round_trip_ms)
{
    struct play *play = owner;
    if (play->ui)
        ui_round_trip(play->ui, round_trip_ms);
}

bool play_prepare(struct settings *settings, struct failure *failure)
{
    return settings_file_load(settings, failure) && terminal_check(failure);
}

static void on_timer_closed(uv_handle_t *timer)
{
    timer->data = NULL;
}

int play_run(uv_loop_t *loop, const struct link_options *options, const struct ui_plan *plan,
             const struct settings *settings)
{
    static const struct session_handlers handlers = {on_state, on_reply, on_round_trip};
    struct play play = {.loop = loop, .plan = plan, .settings = settings};
    play.port = (struct ui_port){.context = &play,
                                 .now_ms = now_ms,
                                 .utc_offset_s = utc_offset_s,
                                 .send = send_request,
                                 .acts_unanswered = acts_unanswered,
                                 .quit = on_ui_quit};
    uv_timer_init(loop, &play.parting);
    play.parting.data = &play;
    play.link = link_open(options, &handlers, &play);
    while (!play.done)
        uv_run(loop, UV_RUN_DEFAULT);

    int unanswered = link_acts_unanswered(play.link);
    link_close(play.link);
    uv_close((uv_handle_t *)&play.parting, on_timer_closed);
    while (play.parting.data)
        uv_run(loop, UV_RUN_NOWAIT);
    if (play.ui)
        ui_free(play.ui);

    if (play.failed)
        return failure_report("mischief", &play.failure);
    if (unanswered > 0)
        fprintf(stderr,
                "mischief: the server is out of reach, and may have missed your last %d %s\n",
                unanswered, unanswered == 1 ? "action" : "actions");
    return EXIT_SUCCESS;
}
