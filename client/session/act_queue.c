#include "client/session/act_queue.h"

int64_t act_queue_add(struct act_queue *queue, const struct command *command, uint64_t now_ms)
{
    *VEC_PUSH(&queue->acts) = (struct queued_act){*command, now_ms};
    return queue->acked + (int64_t)queue->acts.count;
}

void act_queue_drop(struct act_queue *queue)
{
    queue->acts.count = 0;
    queue->doomed = 0;
}

static void start_over(struct act_queue *queue, const struct view_diff *view)
{
    act_queue_drop(queue);
    queue->run = view->run;
    queue->character = view->you.id;
    queue->acked = view->ack;
}

uint64_t act_queue_see_view(struct act_queue *queue, const struct view_diff *view)
{
    if (!view->has_ack)
        return 0;
    if (view->full && (view->run != queue->run || view->you.id != queue->character)) {
        start_over(queue, view);
        return 0;
    }
    uint64_t sent_at_ms = 0;
    for (; queue->acked < view->ack && queue->acts.count; queue->acked++) {
        sent_at_ms = queue->acts.at[0].sent_at_ms;
        VEC_REMOVE(&queue->acts, 0);
    }
    if (queue->acked < view->ack)
        queue->acked = view->ack;
    return sent_at_ms;
}

void act_queue_resume(struct act_queue *queue, const struct view_diff *view)
{
    queue->doomed = 0;
    /* A server that has gone back, as to a backup, is not where those actions were chosen. */
    if (view->ack < queue->acked)
        start_over(queue, view);
    else
        act_queue_see_view(queue, view);
}

bool act_queue_see_error(struct act_queue *queue, const struct reply_error *error)
{
    if (queue->doomed) {
        queue->doomed--;
        return false;
    }
    queue->doomed = queue->acts.count ? queue->acts.count - 1 : 0;
    queue->acts.count = 0;
    if (error->has_ack)
        queue->acked = error->ack;
    return true;
}
