#include "client/cli/play.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "client/tty/console.h"
#include "client/tty/settings_file.h"
#include "client/tty/terminal.h"
#include "common/text/native/inflate.h"

struct play {
    uv_loop_t *loop;
    const struct settings *settings;
    struct core *core;
    struct console *console; /* Null while there is no screen. */
    uv_timer_t closing;      /* The console cannot be closed from inside the core. */

    bool has_exited;
    bool failed;
    struct failure failure;
    int acts_unanswered;
};

static void on_closing(uv_timer_t *timer)
{
    struct play *play = timer->data;
    if (play->console)
        console_close(play->console);
    play->console = NULL;
    if (play->has_exited)
        uv_stop(play->loop);
}

static void close_screen(void *context)
{
    struct play *play = context;
    uv_timer_start(&play->closing, on_closing, 0, 0);
}

static void exit_soon(void *context, const char *problem, int acts_unanswered)
{
    struct play *play = context;
    if (problem && !play->failed) {
        play->failed = true;
        failure_set(&play->failure, "%s", problem);
    }
    play->acts_unanswered = acts_unanswered;
    play->has_exited = true;
    close_screen(play);
}

static void open_screen(void *context)
{
    struct play *play = context;
    struct failure failure;
    play->console = console_open(play->loop, play->core, play->settings, &failure);
    if (!play->console)
        exit_soon(play, failure.text, 0);
}

static void copy(void *context, const char *text)
{
    const struct play *play = context;
    console_copy(play->console, text);
}

static void inflate_now(void *context, int job, const struct buf *deflated, size_t size_max)
{
    const struct play *play = context;
    struct buf bytes = {0};
    core_inflated(play->core, job, inflate_bytes(deflated, size_max, &bytes) ? &bytes : NULL);
    buf_free(&bytes);
}

static int utc_offset_s(void *context, int64_t unix_time)
{
    (void)context;
    time_t when = (time_t)unix_time;
    struct tm local;
    return localtime_r(&when, &local) ? (int)local.tm_gmtoff : 0;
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
    struct play play = {.loop = loop, .settings = settings};
    uv_timer_init(loop, &play.closing);
    play.closing.data = &play;
    struct link *link = link_new(options);
    const struct core_driver driver = {.session = link_driver(link),
                                       .context = &play,
                                       .utc_offset_s = utc_offset_s,
                                       .inflate = inflate_now,
                                       .copy = copy,
                                       .open_screen = open_screen,
                                       .close_screen = close_screen,
                                       .exit = exit_soon};
    uint64_t seed;
    crypto_random(&seed, sizeof seed);
    play.core = core_new(&driver, plan, settings, seed);
    link_drive(link, core_session(play.core));
    while (!play.has_exited || play.console)
        uv_run(loop, UV_RUN_DEFAULT);

    link_close(link);
    uv_close((uv_handle_t *)&play.closing, on_timer_closed);
    while (play.closing.data)
        uv_run(loop, UV_RUN_NOWAIT);
    core_free(play.core);

    int unanswered = play.acts_unanswered;
    if (play.failed)
        return failure_report("mischief", &play.failure);
    if (unanswered > 0)
        fprintf(stderr,
                "mischief: the server is out of reach, and may have missed your last %d %s\n",
                unanswered, unanswered == 1 ? "action" : "actions");
    return EXIT_SUCCESS;
}
