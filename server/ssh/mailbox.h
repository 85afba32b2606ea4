/* Carries calls from any thread to one loop, in order. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

/* The first member of whatever is sent. `deliver` runs on the mailbox's loop, and owns it. */
struct letter {
    void (*deliver)(struct letter *letter);
    STAILQ_ENTRY(letter) link;
};

struct mailbox {
    uv_async_t bell;
    uv_mutex_t mutex;
    STAILQ_HEAD(, letter) letters;
};

void mailbox_open(struct mailbox *mailbox, uv_loop_t *loop);
void mailbox_post(struct mailbox *mailbox, struct letter *letter,
                  void (*deliver)(struct letter *letter));
/* Once nobody will post again. Delivers what is left. `closed` is passed `bell`, and may be null.
 */
void mailbox_close(struct mailbox *mailbox, uv_close_cb closed);
