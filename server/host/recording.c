#include "server/host/recording.h"

#include "common/base/str.h"
#include "server/host/views.h"
#include "server/store/scores.h"

enum { STORY_MESSAGES = 12, MESSAGES_BYTES_MAX = 2000 };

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
    if (messages->size > MESSAGES_BYTES_MAX)
        buf_drop_front(messages, start_of_last_messages(messages));
}

void recording_add(struct run *run, struct member *member, const struct view_diff *diff,
                   const struct buf *line)
{
    if (run->stored.is_private || member->character.ended)
        return;
    if (!member->recording.size) {
        member->recording_floor = diff->full ? diff->floor : member->view.floor;
        if (!diff->full)
            views_write_full(&member->recording, &member->view);
    }
    buf_add(&member->recording, line->bytes, line->size);
    keep_messages(&member->messages, &diff->events);
}

void recording_cut(struct run *run, struct member *member)
{
    if (member->recording.size)
        store_add_replay_chunk(run->host->store, run->stored.id, member->character.id,
                               member->recording_floor, &member->recording);
}

void recording_last_messages(const struct member *member, struct buf *lines)
{
    buf_add_text(lines, buf_text(&member->messages) + start_of_last_messages(&member->messages));
}
