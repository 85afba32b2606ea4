/* How every module outside the rules says what went wrong: a function that can fail returns false
 * or null, and fills in the `struct failure` that its caller passed last. */
#pragma once

#include <stdbool.h>

enum { FAILURE_BYTES_MAX = 1024 };

struct failure {
    /* Names the cause and the cure. It starts in lower case, since callers put a place in front. */
    char text[FAILURE_BYTES_MAX];
};

/* Yields false, so that a function can end with `return FAIL(failure, "...", ...)`. It is a macro
 * so that the static analyzer sees the false. */
#define FAIL(failure, ...) (failure_set((failure), __VA_ARGS__), failure_false())

/* `failure` may be null, here and below, for a caller who does not care why. */
__attribute__((format(printf, 2, 3))) void failure_set(struct failure *failure, const char *format,
                                                       ...);
/* Puts a place and ": " in front of the text. */
__attribute__((format(printf, 2, 3))) void failure_prefix(struct failure *failure,
                                                          const char *format, ...);

static inline bool failure_false(void)
{
    return false;
}
