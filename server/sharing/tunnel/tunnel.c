#include "server/sharing/tunnel/tunnel.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/os/log.h"
#include "server/sharing/tunnel/announcement.h"
#include "server/sharing/tunnel/child.h"
#include "server/sharing/tunnel/command_line.h"

enum {
    /* In first pauses. A run as long as the longest pause counts as one that worked. */
    LONGEST_PAUSE = 60,
    ADDRESS_WAIT = 10,
    LINES_KEPT = 4,
    KEPT_LINE_BYTES = 240,
};

struct tunnel {
    struct tunnel_options options;
    char **words;
    uv_timer_t timer;    /* For the address while the program runs, and otherwise for a restart. */
    struct child *child; /* Null between runs. */
    uint64_t pause_ms;

    uint64_t started_at_ms;
    bool has_address;
    /* What the program printed last is mostly why it failed. */
    char last_lines[LINES_KEPT][KEPT_LINE_BYTES];
    size_t line_count;
};

static bool run(struct tunnel *tunnel, struct failure *failure);

static uint64_t in_ms(const struct tunnel *tunnel, int first_pauses)
{
    return (uint64_t)first_pauses * (uint64_t)tunnel->options.first_pause_ms;
}

static void log_last_lines(struct tunnel *tunnel)
{
    size_t count = tunnel->line_count;
    for (size_t i = count > LINES_KEPT ? count - LINES_KEPT : 0; i < count; i++)
        log_info("the tunnel said: %s", tunnel->last_lines[i % LINES_KEPT]);
    tunnel->line_count = 0;
}

static void on_line(void *owner, const char *line, size_t size)
{
    struct tunnel *tunnel = owner;
    log_debug("the tunnel said: %s", line);
    STR_COPY(tunnel->last_lines[tunnel->line_count % LINES_KEPT], line);
    tunnel->line_count++;
    struct address address;
    if (tunnel->options.changed && !tunnel->has_address &&
        announcement_find(line, size, &address)) {
        tunnel->has_address = true;
        tunnel->options.changed(tunnel->options.context, &address);
    }
}

static void on_address_overdue(uv_timer_t *timer)
{
    struct tunnel *tunnel = timer->data;
    if (!tunnel->has_address)
        child_flush(tunnel->child);
    if (tunnel->has_address)
        return;
    log_last_lines(tunnel);
    log_warning("%s has printed no https:// address yet. If it never does, give its address with "
                "--public-address https://HOST",
                tunnel->words[0]);
}

static void restart_later(struct tunnel *tunnel, const char *why);

static void on_pause_over(uv_timer_t *timer)
{
    struct tunnel *tunnel = timer->data;
    struct failure failure;
    if (!run(tunnel, &failure))
        restart_later(tunnel, failure.text);
}

static void restart_later(struct tunnel *tunnel, const char *why)
{
    log_warning("the tunnel is down: %s; starting it again in %g s", why,
                (double)tunnel->pause_ms / 1000);
    uv_timer_start(&tunnel->timer, on_pause_over, tunnel->pause_ms, 0);
    uint64_t longest_ms = in_ms(tunnel, LONGEST_PAUSE);
    tunnel->pause_ms = 2 * tunnel->pause_ms < longest_ms ? 2 * tunnel->pause_ms : longest_ms;
}

static void on_exited(void *owner, int status, int signal)
{
    struct tunnel *tunnel = owner;
    tunnel->child = NULL;
    if (uv_now(tunnel->timer.loop) - tunnel->started_at_ms >= in_ms(tunnel, LONGEST_PAUSE))
        tunnel->pause_ms = in_ms(tunnel, 1);
    log_last_lines(tunnel);
    struct failure why;
    if (signal)
        failure_set(&why, "%s was ended by signal %d", tunnel->words[0], signal);
    else
        failure_set(&why, "%s exited with status %d", tunnel->words[0], status);
    restart_later(tunnel, why.text);
    if (tunnel->has_address)
        tunnel->options.changed(tunnel->options.context, NULL);
}

static bool run(struct tunnel *tunnel, struct failure *failure)
{
    static const struct child_handler handler = {.line = on_line, .exited = on_exited};
    uv_loop_t *loop = tunnel->timer.loop;
    uv_update_time(loop);
    tunnel->started_at_ms = uv_now(loop);
    tunnel->has_address = false;
    tunnel->child = child_start(loop, tunnel->words, &handler, tunnel, failure);
    if (tunnel->child && tunnel->options.changed)
        uv_timer_start(&tunnel->timer, on_address_overdue, in_ms(tunnel, ADDRESS_WAIT), 0);
    return tunnel->child != NULL;
}

struct tunnel *tunnel_start(uv_loop_t *loop, const struct tunnel_options *options,
                            struct failure *failure)
{
    struct tunnel *tunnel = mem_alloc(1, sizeof *tunnel);
    tunnel->options = *options;
    tunnel->pause_ms = in_ms(tunnel, 1);
    uv_timer_init(loop, &tunnel->timer);
    tunnel->timer.data = tunnel;
    tunnel->words = command_line_split(options->command, options->port, failure);
    struct failure why;
    if (tunnel->words && run(tunnel, &why))
        return tunnel;
    if (tunnel->words)
        failure_set(failure, "--tunnel %s; install the program, or give its whole path", why.text);
    tunnel_stop(tunnel);
    return NULL;
}

static void on_closed(uv_handle_t *timer)
{
    struct tunnel *tunnel = timer->data;
    command_line_free(tunnel->words);
    free(tunnel);
}

void tunnel_stop(struct tunnel *tunnel)
{
    if (tunnel->child)
        child_stop(tunnel->child);
    uv_close((uv_handle_t *)&tunnel->timer, on_closed);
}
