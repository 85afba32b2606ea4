#include "client/session/act_queue.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "common/base/str.h"
#include "common/proto/request.h"

enum { SAVED_VERSION = 1, DIGITS_BYTES = 20 };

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

void act_queue_save(const struct act_queue *queue, struct buf *text)
{
    if (!queue->acts.count)
        return;
    buf_format(text, "%d %" PRId64 " %d %" PRId64 "\n", SAVED_VERSION, queue->run, queue->character,
               queue->acked);
    int64_t seq = queue->acked;
    VEC_EACH (const struct queued_act, act, &queue->acts)
        request_write(text, &(struct request){REQUEST_ACT, .act = {++seq, act->command}});
}

/* Reads a number from 0 to `high` and the separator after it, and moves `text` past both. */
static bool read_number(const char **text, char separator, int64_t high, int64_t *number)
{
    const char *end = strchr(*text, separator);
    char digits[DIGITS_BYTES];
    uint64_t value;
    if (!end || end - *text >= DIGITS_BYTES)
        return false;
    STR_FORMAT(digits, "%.*s", (int)(end - *text), *text);
    if (!str_to_u64(digits, &value) || value > (uint64_t)high)
        return false;
    *number = (int64_t)value;
    *text = end + 1;
    return true;
}

void act_queue_restore(struct act_queue *queue, const char *text, size_t count_max)
{
    struct act_queue saved = {0};
    int64_t version, character;
    if (!read_number(&text, ' ', SAVED_VERSION, &version) || version != SAVED_VERSION ||
        !read_number(&text, ' ', INT64_MAX, &saved.run) ||
        !read_number(&text, ' ', INT_MAX, &character) ||
        !read_number(&text, '\n', INT64_MAX - (int64_t)count_max, &saved.acked))
        return;
    saved.character = (int)character;
    for (const char *end; (end = strchr(text, '\n')) && saved.acts.count < count_max;
         text = end + 1) {
        struct request request;
        struct request_fault fault;
        if (!request_read(text, (size_t)(end - text), &request, &fault) ||
            request.type != REQUEST_ACT ||
            request.act.seq != saved.acked + (int64_t)saved.acts.count + 1)
            break;
        act_queue_add(&saved, &request.act.command, 0);
    }
    VEC_FREE(&queue->acts);
    *queue = saved;
}
