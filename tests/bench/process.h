/* Programs that the benchmark starts, and what they cost. It reads /proc, so it needs Linux. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Says what went wrong, and exits. Whatever was started ends with the benchmark. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_abort(const char *format, ...);

/* For a child, between fork and exec. */
void process_end_with_parent(void);
/* `argv` ends with a null. Standard error is appended to `log`, as is standard output where
 * `output` is null; otherwise that receives a pipe from it. */
pid_t process_start(const char *const *argv, const char *log, int *output);
/* Whether it has ended. Aborts if it failed. */
bool process_has_ended(pid_t process, const char *log);
/* Sends SIGTERM, and waits. */
void process_stop(pid_t process);

/* Of all its threads, in user and kernel mode. */
int64_t process_cpu_ns(pid_t process);
int64_t process_resident_kib(pid_t process);
