#include "client/tty/console.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "client/tty/key_decoder.h"
#include "client/tty/terminal.h"
#include "common/base/mem.h"

enum { INPUT_BYTES = 4096, DRAWING_PAUSE_US = 100 };

static const int signal_numbers[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT};

struct console {
    struct core *core;
    struct terminal *terminal;
    struct key_decoder decoder;
    key_list keys;
    char input[INPUT_BYTES];
    int input_flags; /* As they were found. */

    int handle_count;
    uv_tty_t keyboard;
    uv_prepare_t before_sleep;
    uv_timer_t wake;
    uv_timer_t sequence_wait;
    uv_signal_t signals[COUNT_OF(signal_numbers)];
};

static void on_wake(uv_timer_t *timer)
{
    (void)timer; /* The work is done before the next sleep. */
}

/* Returns whether it drew anything. */
static bool update(struct console *console)
{
    struct ui_frame frame = core_update(console->core, terminal_canvas(console->terminal));
    if (frame.redraw)
        terminal_refresh(console->terminal);
    if (frame.painted)
        terminal_show(console->terminal);
    if (frame.bell)
        terminal_bell(console->terminal);

    if (frame.wake_in_ms >= 0)
        uv_timer_start(&console->wake, on_wake, (uint64_t)frame.wake_in_ms, 0);
    return frame.painted;
}

static void on_before_sleep(uv_prepare_t *handle)
{
    update(handle->data);
}

/* A predicted step is drawn before it is sent. The pause lets the terminal take the drawing first:
 * with no idle core, it would wait behind the sending and a local server's whole turn. */
static void hand_over_keys(struct console *console)
{
    if (console->keys.count == 0)
        return;
    core_keys(console->core, console->keys.at, console->keys.count);
    console->keys.count = 0;
    if (update(console))
        usleep(DRAWING_PAUSE_US);
}

static void on_sequence_late(uv_timer_t *timer)
{
    struct console *console = timer->data;
    key_decoder_give_up(&console->decoder, &console->keys);
    hand_over_keys(console);
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *room)
{
    (void)suggested;
    struct console *console = handle->data;
    *room = uv_buf_init(console->input, sizeof console->input);
}

static void on_input(uv_stream_t *stream, ssize_t size, const uv_buf_t *input)
{
    struct console *console = stream->data;
    if (size < 0) { /* The terminal has gone. */
        uv_read_stop(stream);
        core_quit(console->core);
        return;
    }
    key_decoder_feed(&console->decoder, input->base, (size_t)size, &console->keys);
    hand_over_keys(console);
    if (console->decoder.unfinished.size > 0)
        uv_timer_start(&console->sequence_wait, on_sequence_late,
                       (uint64_t)key_decoder_patience_ms(&console->decoder), 0);
    else
        uv_timer_stop(&console->sequence_wait);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct console *console = handle->data;
    if (number == SIGTSTP) {
        terminal_suspend(console->terminal);
        uv_signal_stop(handle);
        kill(getpid(), SIGTSTP); /* Returns after `fg`. */
        uv_signal_start(handle, on_signal, SIGTSTP);
        terminal_resume(console->terminal);
    } else if (number == SIGWINCH || number == SIGCONT) {
        terminal_refresh(console->terminal);
    } else {
        core_quit(console->core);
        return;
    }
    core_repaint(console->core);
}

static void adopt(struct console *console, void *handle)
{
    ((uv_handle_t *)handle)->data = console;
    console->handle_count++;
}

struct console *console_open(uv_loop_t *loop, struct core *core, const struct settings *settings,
                             struct failure *failure)
{
    struct console *console = mem_alloc(1, sizeof *console);
    console->core = core;
    console->input_flags = fcntl(STDIN_FILENO, F_GETFL);
    /* libuv opens the terminal afresh, so that the shell's descriptors stay blocking. */
    int keyboard = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int error = uv_tty_init(loop, &console->keyboard, keyboard, 1);
    if (error) {
        failure_set(failure, "cannot read the keyboard: %s", uv_strerror(error));
        free(console);
        return NULL;
    }
    uv_prepare_init(loop, &console->before_sleep);
    uv_timer_init(loop, &console->wake);
    uv_timer_init(loop, &console->sequence_wait);
    adopt(console, &console->keyboard);
    adopt(console, &console->before_sleep);
    adopt(console, &console->wake);
    adopt(console, &console->sequence_wait);
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++) {
        uv_signal_init(loop, &console->signals[i]);
        uv_signal_start(&console->signals[i], on_signal, signal_numbers[i]);
        adopt(console, &console->signals[i]);
    }

    console->terminal = terminal_open(settings, failure);
    if (!console->terminal) {
        console_close(console);
        return NULL;
    }
    uv_read_start((uv_stream_t *)&console->keyboard, on_allocate, on_input);
    uv_prepare_start(&console->before_sleep, on_before_sleep);
    uv_timer_start(&console->wake, on_wake, 0, 0);
    return console;
}

void console_copy(struct console *console, const char *text)
{
    terminal_copy(console->terminal, text);
}

static void on_closed(uv_handle_t *handle)
{
    struct console *console = handle->data;
    if (--console->handle_count > 0)
        return;
    key_decoder_free(&console->decoder);
    VEC_FREE(&console->keys);
    free(console);
}

void console_close(struct console *console)
{
    fcntl(STDIN_FILENO, F_SETFL, console->input_flags);
    if (console->terminal)
        terminal_close(console->terminal);
    uv_close((uv_handle_t *)&console->keyboard, on_closed);
    uv_close((uv_handle_t *)&console->before_sleep, on_closed);
    uv_close((uv_handle_t *)&console->wake, on_closed);
    uv_close((uv_handle_t *)&console->sequence_wait, on_closed);
    for (size_t i = 0; i < COUNT_OF(signal_numbers); i++)
        uv_close((uv_handle_t *)&console->signals[i], on_closed);
}
