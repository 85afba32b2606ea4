#include "server/host/runs/recording.h"

#include "common/base/str.h"
#include "server/host/runs/views.h"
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

void recording_add(struct run *run, struct member *member, const struct view_diff *diff,
                   const struct buf *line)
{
    if (run->stored.is_private || member->character.ended)
        return;
    keep_messages(&member->messages, &diff->events);
    if (member->recorded_bytes > CHUNK_BYTES_MAX)
        return;
    size_t size_before = member->recording.size;
    if (!member->recorded_bytes) {
        member->recording_floor = diff->full ? diff->floor : member->view.floor;
        if (!diff->full)
            views_write_full(&member->recording, &member->view);
    }
    buf_add(&member->recording, line->bytes, line->size);
    member->recorded_bytes += member->recording.size - size_before;
    if (member->recording.size > PIECE_BYTES)
        store_add_replay_piece(run->host->store, run->stored.id, member->character.id,
                               &member->recording);
}

void recording_cut(struct run *run, struct member *member)
{
    if (member->recorded_bytes)
        store_add_replay_chunk(run->host->store, run->stored.id, member->character.id,
                               member->recording_floor, &member->recording);
    member->recorded_bytes = 0;
}

void recording_forget(struct member *member)
{
    member->recorded_bytes = 0;
    buf_free(&member->recording);
    buf_free(&member->messages);
}

void recording_last_messages(const struct member *member, struct buf *lines)
{
    buf_add_text(lines, buf_text(&member->messages) + start_of_last_messages(&member->messages));
}
