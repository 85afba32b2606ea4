#include "tests/bench/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/file.h"

void bench_abort(const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vformat(&text, format, args);
    va_end(args);
    fprintf(stderr, "mischief-bench: %s\n", buf_text(&text));
    exit(EXIT_FAILURE);
}

void process_end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

pid_t process_start(const char *const *argv, const char *log, int *output)
{
    int ends[2] = {-1, -1};
    int log_file = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log_file < 0 || (output && pipe(ends) != 0))
        bench_abort("cannot prepare to start %s: %s", argv[0], strerror(errno));
    /* The start-up row times this call, and fork() would add the copying of all the bots' page
     * tables. posix_spawn() cannot make a child end with its parent. */
    /* NOLINTBEGIN(*vfork,*Vfork): the child makes only system calls. */
    volatile int exec_errno = 0;
    pid_t process = vfork();
    if (process == 0) {
        process_end_with_parent();
        dup2(output ? ends[1] : log_file, STDOUT_FILENO);
        dup2(log_file, STDERR_FILENO);
        execv(argv[0], (char *const *)argv);
        exec_errno = errno;
        _exit(EXIT_FAILURE);
    }
    if (process < 0 || exec_errno)
        bench_abort("cannot start %s: %s", argv[0], strerror(process < 0 ? errno : exec_errno));
    /* NOLINTEND(*vfork,*Vfork) */
    close(log_file);
    if (output) {
        close(ends[1]);
        *output = ends[0];
    }
    return process;
}

bool process_has_ended(pid_t process, const char *log)
{
    int status = 0;
    if (waitpid(process, &status, WNOHANG) == 0)
        return false;
    if (status != 0)
        bench_abort("a command failed: see %s", log);
    return true;
}

void process_stop(pid_t process)
{
    kill(process, SIGTERM);
    waitpid(process, NULL, 0);
}

int64_t process_cpu_ns(pid_t process)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        bench_abort("process %d has gone", (int)process);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

int64_t process_resident_kib(pid_t process)
{
    char path[64];
    STR_FORMAT(path, "/proc/%d/status", (int)process);
    struct buf status = {0};
    file_read(path, 1 << 16, &status, NULL);
    const char *line = strstr(buf_text(&status), "VmRSS:");
    if (!line)
        bench_abort("process %d has gone", (int)process);
    int64_t kib = strtoll(line + strlen("VmRSS:"), NULL, 10);
    buf_free(&status);
    return kib;
}
