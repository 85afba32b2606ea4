/* The actions that the server has not answered, and their numbers. It does no I/O. A zeroed queue
 * is empty. */
#pragma once

#include "common/model/command.h"
#include "common/proto/reply.h"

struct queued_act {
    struct command command;
    uint64_t sent_at_ms;
};

struct act_queue {
    int64_t run; /* These two say whose actions they are. */
    int character;
    int64_t acked; /* The first in the queue has the next number. */
    VEC(struct queued_act) acts;
    /* Actions that were under way behind one that got an error. Each will get `bad_seq`. */
    size_t doomed;
};

/* Returns the action's `seq`. */
int64_t act_queue_add(struct act_queue *queue, const struct command *command, uint64_t now_ms);
void act_queue_drop(struct act_queue *queue);

/* Takes note of any view. Returns when the action that it answers was sent, or 0. */
uint64_t act_queue_see_view(struct act_queue *queue, const struct view_diff *view);
/* For the full view that follows a welcome. What stays in the queue is to be sent again. */
void act_queue_resume(struct act_queue *queue, const struct view_diff *view);
/* For an error that answers an action. Returns whether it is news. */
bool act_queue_see_error(struct act_queue *queue, const struct reply_error *error);

/* Appends a line that says whose the actions are, and then each as its `act` request. An empty
 * queue appends nothing. */
void act_queue_save(const struct act_queue *queue, struct buf *text);
/* Takes such text in place of what it holds, as far as the first line that is damaged. */
void act_queue_restore(struct act_queue *queue, const char *text, size_t count_max);
