#include "server/host/runs/recording.h"

#include "common/base/str.h"
#include "common/proto/reply.h"
#include "server/store/scores/scores.h"

enum {
    STORY_MESSAGES = 12,
    /* These two are what a recording costs in memory, for each player. */
    MESSAGES_BYTES_MAX = 900,
    PIECE_BYTES = 3000,
    /* Reached only while snapshots fail. The replay then skips to its next chunk. */
    CHUNK_BYTES_MAX = 8 * RECORDING_BYTES_MAX,
};

static size_t start_of_last_messages(const struct buf *messages)
{
    size_t start = messages->size;
    for (int line_ends = 0; start > 0; start--)
        if (messages->bytes[start - 1] == '\n' && line_ends++ == STORY_MESSAGES)
            break;
    return start;
}

static void keep_messages(struct buf *messages, const event_list *events)
{
    VEC_EACH (const struct event, event, events) {
        if (!event->text || str_equal(event->kind, "refusal"))
            continue;
        buf_add_text(messages, event->text);
        buf_add_char(messages, '\n');
    }
    if (events->count && messages->size > MESSAGES_BYTES_MAX)
        buf_drop_front(messages, start_of_last_messages(messages));
}

void recording_write_view(struct buf *out, const struct view *view)
{
    struct view_diff diff = {0};
    view_diff_between(&diff, NULL, view);
    reply_write_view(out, &diff);
    view_diff_free(&diff);
}

void recording_add(struct recording *recording, struct replay_id replay, const struct view *before,
                   const struct view_diff *diff, const struct buf *line)
{
    keep_messages(&recording->messages, &diff->events);
    if (recording->chunk_bytes > CHUNK_BYTES_MAX)
        return;
    size_t size_before = recording->unstored.size;
    if (!recording->chunk_bytes) {
        recording->floor = diff->full ? diff->floor : before->floor;
        if (!diff->full)
            recording_write_view(&recording->unstored, before);
    }
    buf_add(&recording->unstored, line->bytes, line->size);
    recording->chunk_bytes += recording->unstored.size - size_before;
    if (recording->unstored.size > PIECE_BYTES)
        store_add_replay_piece(replay.store, replay.run, replay.character, &recording->unstored);
}

void recording_cut(struct recording *recording, struct replay_id replay)
{
    if (recording->chunk_bytes)
        store_add_replay_chunk(replay.store, replay.run, replay.character, recording->floor,
                               &recording->unstored);
    recording->chunk_bytes = 0;
}

void recording_forget(struct recording *recording)
{
    recording->chunk_bytes = 0;
    buf_free(&recording->unstored);
    buf_free(&recording->messages);
}

void recording_last_messages(const struct recording *recording, struct buf *lines)
{
    buf_add_text(lines,
                 buf_text(&recording->messages) + start_of_last_messages(&recording->messages));
}
