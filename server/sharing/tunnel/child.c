#include "server/sharing/tunnel/child.h"

#include <signal.h>
#include <unistd.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    /* For the players' goodbyes to pass through, and then for the program to end by itself. */
    NOTICE_MS = 250,
    GRACE_MS = 2000,
    /* For the last output, in case something that left the group holds the pipes open. */
    DRAIN_MS = 200,
    LINE_BYTES_MAX = 16 << 10,
    READ_BYTES = 4 << 10,
};

/* $1 is the process group. Nothing is ever written to its input, so `read` waits for the end. */
static const char watchdog_script[] =
    "read -r _; kill -s TERM -- \"-$1\" && sleep 2 && kill -s KILL -- \"-$1\"";

struct output {
    uv_pipe_t pipe;
    struct buf line;
    bool is_open;
};

struct child {
    const struct child_handler *handler; /* Null once the owner has let go. */
    void *owner;

    uv_process_t program;
    uv_process_t watchdog;
    uv_pipe_t input;    /* Held open and silent, since ssh hangs up at the end of its input. */
    uv_pipe_t lifeline; /* The watchdog's input. */
    struct output outputs[2];
    uv_timer_t timer;
    int handle_count;

    pid_t group; /* 0 unless the program is running. */
    bool has_watchdog;
    int status;
    int signal;
    char received[READ_BYTES];
};

static void adopt(struct child *child, void *handle)
{
    ((uv_handle_t *)handle)->data = child;
    child->handle_count++;
}

static void on_closed(uv_handle_t *handle)
{
    struct child *child = handle->data;
    if (--child->handle_count)
        return;
    for (size_t i = 0; i < COUNT_OF(child->outputs); i++)
        buf_free(&child->outputs[i].line);
    free(child);
}

static void end_line(struct child *child, struct output *output)
{
    if (output->line.size && child->handler)
        child->handler->line(child->owner, output->line.bytes, output->line.size);
    buf_free(&output->line);
}

void child_flush(struct child *child)
{
    for (size_t i = 0; i < COUNT_OF(child->outputs); i++)
        end_line(child, &child->outputs[i]);
}

/* Once the program has gone, or never came. */
static void finish(struct child *child)
{
    child_flush(child);
    if (child->has_watchdog)
        uv_process_kill(&child->watchdog, SIGKILL);
    uv_close((uv_handle_t *)&child->program, on_closed);
    uv_close((uv_handle_t *)&child->input, on_closed);
    uv_close((uv_handle_t *)&child->lifeline, on_closed);
    uv_close((uv_handle_t *)&child->timer, on_closed);
    for (size_t i = 0; i < COUNT_OF(child->outputs); i++)
        uv_close((uv_handle_t *)&child->outputs[i].pipe, on_closed);
    if (child->handler)
        child->handler->exited(child->owner, child->status, child->signal);
}

static void finish_if_drained(struct child *child)
{
    if (!child->group && !child->outputs[0].is_open && !child->outputs[1].is_open)
        finish(child);
}

static void on_timer(uv_timer_t *timer)
{
    struct child *child = timer->data;
    if (child->group)
        kill(-child->group, SIGKILL);
    else
        finish(child);
}

static void on_program_exit(uv_process_t *process, int64_t status, int signal)
{
    struct child *child = process->data;
    kill(-child->group, SIGKILL);
    child->group = 0;
    child->status = (int)status;
    child->signal = signal;
    uv_timer_start(&child->timer, on_timer, DRAIN_MS, 0);
    finish_if_drained(child);
}

static void on_watchdog_exit(uv_process_t *process, int64_t status, int signal)
{
    (void)status, (void)signal;
    struct child *child = process->data;
    child->has_watchdog = false;
    uv_close((uv_handle_t *)process, on_closed);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct child *child = handle->data;
    *buffer = uv_buf_init(child->received, sizeof child->received);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    struct child *child = stream->data;
    struct output *output = CONTAINER_OF((uv_pipe_t *)stream, struct output, pipe);
    for (ssize_t i = 0; i < size; i++) {
        char byte = buffer->base[i];
        /* A line that is too long is cut at a space, where there is one in time. */
        if (byte == '\n' || byte == '\r' || output->line.size == LINE_BYTES_MAX ||
            (byte == ' ' && output->line.size > LINE_BYTES_MAX / 2))
            end_line(child, output);
        else
            buf_add_char(&output->line, byte);
    }
    if (size < 0) {
        output->is_open = false;
        end_line(child, output);
        finish_if_drained(child);
    }
}

/* Returns the end to write to, or -1. libuv would make a pair of sockets, which a script cannot
 * open as /dev/stdout. */
static int open_output(uv_loop_t *loop, struct child *child, struct output *output)
{
    uv_pipe_init(loop, &output->pipe, 0);
    adopt(child, &output->pipe);
    uv_file ends[2];
    if (uv_pipe(ends, UV_NONBLOCK_PIPE, 0) < 0)
        return -1;
    uv_pipe_open(&output->pipe, ends[0]);
    output->is_open = uv_read_start((uv_stream_t *)&output->pipe, lend_buffer, on_read) == 0;
    return ends[1];
}

/* In a session of its own, where neither Ctrl-C nor a signal to the server's group reaches it. */
static int spawn(struct child *child, uv_process_t *process, char **words, uv_pipe_t *input,
                 const int outputs[static 2], uv_exit_cb on_exit)
{
    uv_stdio_container_t streams[] = {
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)input},
        {.flags = outputs[0] < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = outputs[0]},
        {.flags = outputs[1] < 0 ? UV_IGNORE : UV_INHERIT_FD, .data.fd = outputs[1]},
    };
    uv_process_options_t options = {.file = words[0],
                                    .args = words,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams),
                                    .exit_cb = on_exit};
    int status = uv_spawn(input->loop, process, &options);
    adopt(child, process);
    return status;
}

static int start_watchdog(struct child *child)
{
    char group[sizeof "-2147483648"];
    STR_FORMAT(group, "%d", (int)child->group);
    char *words[] = {"/bin/sh", "-c", (char *)watchdog_script, "mischief-watchdog", group, NULL};
    int status =
        spawn(child, &child->watchdog, words, &child->lifeline, (int[]){-1, -1}, on_watchdog_exit);
    child->has_watchdog = status == 0;
    if (status < 0)
        uv_close((uv_handle_t *)&child->watchdog, on_closed);
    return status;
}

struct child *child_start(uv_loop_t *loop, char **words, const struct child_handler *handler,
                          void *owner, struct failure *failure)
{
    struct child *child = mem_alloc(1, sizeof *child);
    uv_pipe_init(loop, &child->input, 0);
    uv_pipe_init(loop, &child->lifeline, 0);
    uv_timer_init(loop, &child->timer);
    adopt(child, &child->input);
    adopt(child, &child->lifeline);
    adopt(child, &child->timer);

    int outputs[COUNT_OF(child->outputs)];
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        outputs[i] = open_output(loop, child, &child->outputs[i]);
    int status = spawn(child, &child->program, words, &child->input, outputs, on_program_exit);
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i] >= 0)
            close(outputs[i]);
    if (status < 0) {
        finish(child);
        failure_set(failure, "cannot run %s: %s", words[0], uv_strerror(status));
        return NULL;
    }

    child->group = child->program.pid;
    status = start_watchdog(child);
    if (status < 0) {
        child_stop(child);
        failure_set(failure, "cannot run /bin/sh to watch over %s: %s", words[0],
                    uv_strerror(status));
        return NULL;
    }
    child->handler = handler;
    child->owner = owner;
    return child;
}

static void ask_to_end(uv_timer_t *timer)
{
    const struct child *child = timer->data;
    kill(-child->group, SIGTERM);
    uv_timer_start(timer, on_timer, GRACE_MS, 0);
}

void child_stop(struct child *child)
{
    child->handler = NULL;
    uv_update_time(child->timer.loop);
    if (child->group)
        uv_timer_start(&child->timer, ask_to_end, NOTICE_MS, 0);
}
