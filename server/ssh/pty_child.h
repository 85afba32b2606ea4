/* One guest's client: a child `mischief` on a pseudo-terminal. common/net/guest_control.h says what
 * it is given. */
#pragma once

#include <uv.h>

#include "common/base/buf.h"
#include "common/base/geom.h"
#include "common/os/failure.h"

struct pty_child;

/* A client's memory grows with its screen, so a larger window is used only in part. */
enum { PTY_COLUMNS_MAX = 320, PTY_ROWS_MAX = 120, PTY_TERM_BYTES = 48 };

struct pty_child_options {
    const char *program;
    const char *term; /* As the guest sent it. */
    struct size window;
    const char *invite;
    bool has_key;

    /* These come from the loop, and are passed `owner`. */
    void *owner;
    void (*ready)(void *owner);                 /* For what pty_child_watch() asked. */
    void (*connected)(void *owner, int socket); /* Takes the server's end of a new connection. */
    void (*logged_in)(void *owner);
};

/* Where the client is: beside this program, or where an installation keeps the server's own copy.
 * The caller frees the path. Null where it is missing. */
char *pty_child_find_program(void);

struct pty_child *pty_child_start(uv_loop_t *loop, const struct pty_child_options *options,
                                  struct failure *failure);
/* Kills it if it still runs, and frees it. Returns its status, as from waitpid(). */
int pty_child_end(struct pty_child *child);

void pty_child_resize(struct pty_child *child, struct size window);
/* Types as much of `keys` as the terminal takes, and removes that from them. */
void pty_child_write(struct pty_child *child, struct buf *keys);
/* Appends one helping of what it has drawn, if any. False once it has exited and all is read. */
bool pty_child_read(struct pty_child *child, struct buf *output);
void pty_child_watch(struct pty_child *child, bool to_read, bool to_write);
