#include "client/session/act_queue.h"

#include <limits.h>
#include <string.h>

#include "common/proto/request.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"

enum { SAVED_VERSION = 1 };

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
    json_open_object(text, NULL);
    json_put_int(text, "version", SAVED_VERSION);
    json_put_int(text, "run", queue->run);
    json_put_int(text, "character", queue->character);
    json_put_int(text, "ack", queue->acked);
    json_close_object(text);
    buf_add_text(text, "\n");
    int64_t seq = queue->acked;
    VEC_EACH (const struct queued_act, act, &queue->acts)
        request_write(text, &(struct request){REQUEST_ACT, .act = {++seq, act->command}});
}

static bool read_heading(struct act_queue *queue, const char *line, size_t size)
{
    struct json_node *root = json_parse(line, size, 1, NULL);
    int version;
    bool is_sound =
        json_get_int(root, "version", JSON_REQUIRED, 1, SAVED_VERSION, &version, NULL) &&
        json_get_int64(root, "run", JSON_REQUIRED, 0, JSON_INTEGER_MAX, &queue->run, NULL) &&
        json_get_int(root, "character", JSON_REQUIRED, 0, INT_MAX, &queue->character, NULL) &&
        json_get_int64(root, "ack", JSON_REQUIRED, 0, JSON_INTEGER_MAX, &queue->acked, NULL);
    json_free(root);
    return is_sound;
}

void act_queue_restore(struct act_queue *queue, const char *text, size_t count_max)
{
    const char *end = strchr(text, '\n');
    struct act_queue saved = {0};
    if (!end || !read_heading(&saved, text, (size_t)(end - text)))
        return;
    for (text = end + 1; (end = strchr(text, '\n')) && saved.acts.count < count_max;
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
