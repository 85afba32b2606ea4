/* One run of another program, whose output is read as lines, and which never outlives the server.
 *
 * It has a process group of its own, so that whatever it starts ends with it. A server that is
 * killed can end nothing, so a watchdog stands by: a shell that waits on a pipe from the server,
 * and ends the group when the pipe closes. */
#pragma once

#include <uv.h>

#include "common/os/failure.h"

struct child;

struct child_handler {
    /* From either stream, without its ending. A NUL follows it. */
    void (*line)(void *owner, const char *line, size_t size);
    /* After the last line. The child is gone. `signal` is 0 unless one killed it. */
    void (*exited)(void *owner, int status, int signal);
};

/* `words` end with a null one. The first is looked for in PATH. */
struct child *child_start(uv_loop_t *loop, char **words, const struct child_handler *handler,
                          void *owner, struct failure *failure);
/* Delivers any line that is still without its ending, such as a prompt. */
void child_flush(struct child *child);
/* Asks it to end in a moment, and kills it if it has not within two seconds. No handler is called.
 * Run the loop afterwards. */
void child_stop(struct child *child);
