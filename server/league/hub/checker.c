#include "server/league/hub/checker.h"

#include <signal.h>
#include <sys/queue.h>

#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    /* By the clock. A check that has not used its processor time by then is on a swamped machine.
     */
    PATIENCE_MS = 6 * CHECKER_SECONDS_MAX * 1000,
    READ_BYTES = 16 << 10,
    OUTPUT_BYTES_MAX = 1 << 20,
};

struct check {
    struct checker *checker; /* Null once it has been given up. */
    struct buf file;
    check_fn *done;
    void *context;
    STAILQ_ENTRY(check) link;

    /* Its process. Each of these handles is closed when its part is over, and the last reports. */
    uv_process_t process;
    uv_pipe_t input;
    uv_pipe_t output;
    int open_count;
    uv_write_t write;
    struct buf said;
    uint64_t began_ms;
    int error; /* Why it never started. */
    int signal;
};

struct checker {
    const char *program;
    STAILQ_HEAD(, check) waiting;
    struct check *running; /* Or null. */
    uv_timer_t patience;
};

struct checker *checker_new(uv_loop_t *loop, const char *program)
{
    struct checker *checker = mem_alloc(1, sizeof *checker);
    checker->program = program;
    STAILQ_INIT(&checker->waiting);
    uv_timer_init(loop, &checker->patience);
    checker->patience.data = checker;
    return checker;
}

static void free_check(struct check *check)
{
    buf_free(&check->file);
    buf_free(&check->said);
    free(check);
}

static enum check_outcome judge(const struct check *check, struct check_result *result)
{
    struct failure *failure = &result->failure;
    if (check->error) {
        failure_set(failure, "the league cannot start its checker: %s", uv_strerror(check->error));
        return CHECK_PUT_OFF;
    }
    if (check->signal == SIGKILL || check->signal == SIGTERM) {
        failure_set(failure, "the league's checker was stopped");
        return CHECK_PUT_OFF;
    }
    if (check->signal == SIGXCPU) {
        failure_set(failure, "it takes more than %d seconds to play again", CHECKER_SECONDS_MAX);
        return CHECK_REFUSED;
    }
    enum findings_kind kind = findings_read(&check->said, &result->findings, failure);
    if (kind == FINDINGS_GARBLED)
        failure_set(failure, "playing it again crashed the league's checker, which is a bug");
    return kind == FINDINGS_SOUND ? CHECK_SOUND : CHECK_REFUSED;
}

static void start_next(struct checker *checker);

static void on_closed(uv_handle_t *handle)
{
    struct check *check = handle->data;
    if (--check->open_count)
        return;
    struct checker *checker = check->checker;
    if (checker) {
        uv_timer_stop(&checker->patience);
        checker->running = NULL;
        struct check_result result = {.took_ms = uv_now(handle->loop) - check->began_ms};
        result.outcome = judge(check, &result);
        check->done(check->context, &result);
        findings_free(&result.findings);
        start_next(checker);
    }
    free_check(check);
}

static void close_once(void *handle)
{
    if (!uv_is_closing(handle))
        uv_close(handle, on_closed);
}

static void on_process_exit(uv_process_t *process, int64_t status, int signal)
{
    (void)status;
    struct check *check = process->data;
    check->signal = signal;
    close_once(process);
}

/* A child that has stopped reading will say why by itself. */
static void on_written(uv_write_t *write, int status)
{
    (void)status;
    close_once(write->handle);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    struct check *check = handle->data;
    *buffer = uv_buf_init(buf_reserve(&check->said, READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *output, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    struct check *check = output->data;
    buf_resize(&check->said, check->said.size + (size > 0 ? (size_t)size : 0));
    if (size < 0 || check->said.size > OUTPUT_BYTES_MAX)
        close_once(output);
}

static void kill_process(struct check *check)
{
    if (!uv_is_closing((uv_handle_t *)&check->process))
        uv_process_kill(&check->process, SIGKILL);
}

static void on_patience_over(uv_timer_t *timer)
{
    kill_process(((struct checker *)timer->data)->running);
}

static int spawn(struct check *check, uv_loop_t *loop)
{
    char seconds[WORD_BYTES];
    STR_FORMAT(seconds, "%d", CHECKER_SECONDS_MAX);
    char *words[] = {"mischief-server", "verify", "--json", "--seconds", seconds, "-", NULL};
    uv_stdio_container_t streams[] = {
        {.flags = UV_CREATE_PIPE | UV_READABLE_PIPE, .data.stream = (uv_stream_t *)&check->input},
        {.flags = UV_CREATE_PIPE | UV_WRITABLE_PIPE, .data.stream = (uv_stream_t *)&check->output},
        {.flags = UV_INHERIT_FD, .data.fd = 2},
    };
    /* In a session of its own, so that the host's Ctrl-C is not taken for a crash. */
    uv_process_options_t options = {.file = check->checker->program,
                                    .args = words,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams),
                                    .exit_cb = on_process_exit};
    uv_pipe_init(loop, &check->input, 0);
    uv_pipe_init(loop, &check->output, 0);
    int status = uv_spawn(loop, &check->process, &options);
    check->process.data = check->input.data = check->output.data = check;
    check->open_count = 3;
    return status;
}

static void start_next(struct checker *checker)
{
    struct check *check = STAILQ_FIRST(&checker->waiting);
    if (checker->running || !check)
        return;
    STAILQ_REMOVE_HEAD(&checker->waiting, link);
    checker->running = check;
    check->began_ms = uv_now(checker->patience.loop);
    check->error = spawn(check, checker->patience.loop);
    if (check->error)
        close_once(&check->process);
    else
        uv_os_setpriority(check->process.pid, UV_PRIORITY_BELOW_NORMAL);

    uv_buf_t bytes = uv_buf_init(check->file.bytes, (unsigned)check->file.size);
    if (check->error ||
        uv_write(&check->write, (uv_stream_t *)&check->input, &bytes, 1, on_written))
        close_once(&check->input);
    if (check->error || uv_read_start((uv_stream_t *)&check->output, lend_buffer, on_read))
        close_once(&check->output);
    uv_timer_start(&checker->patience, on_patience_over, PATIENCE_MS, 0);
}

void checker_add(struct checker *checker, struct buf *file, check_fn *done, void *context)
{
    struct check *check = mem_alloc(1, sizeof *check);
    *check = (struct check){.checker = checker, .file = *file, .done = done, .context = context};
    *file = (struct buf){0};
    STAILQ_INSERT_TAIL(&checker->waiting, check, link);
    start_next(checker);
}

static void put_off(struct check *check)
{
    check->checker = NULL;
    check->done(check->context, &(struct check_result){.outcome = CHECK_PUT_OFF,
                                                       .failure = {"the league is stopping"}});
}

static void on_timer_closed(uv_handle_t *timer)
{
    free(timer->data);
}

void checker_free(struct checker *checker)
{
    if (checker->running) {
        kill_process(checker->running);
        put_off(checker->running);
    }
    for (struct check *check; (check = STAILQ_FIRST(&checker->waiting));) {
        STAILQ_REMOVE_HEAD(&checker->waiting, link);
        put_off(check);
        free_check(check);
    }
    uv_close((uv_handle_t *)&checker->patience, on_timer_closed);
}
