#include "common/proto/replay_chunk.h"

#include <string.h>

#include "common/proto/reply.h"

/* Frames take many times the room of their text, so their memory has a limit of its own. */
enum { FRAMES_BYTES_MAX = 128 << 20 };

static size_t frame_bytes(const struct view_diff *frame)
{
    return sizeof *frame + (frame->things.capacity + frame->party.capacity) * sizeof(struct thing) +
           frame->pack.capacity * sizeof(struct pack_item) +
           frame->legend.capacity * sizeof(struct legend_entry) +
           frame->events.capacity * sizeof(struct event);
}

static bool read_frames(const struct buf *lines, frame_list *frames)
{
    size_t bytes = 0;
    for (size_t at = 0; at < lines->size;) {
        const char *line = lines->bytes + at;
        size_t size = strcspn(line, "\n");
        struct reply reply;
        if (bytes > FRAMES_BYTES_MAX || !reply_read(line, size, &reply, NULL))
            return false;
        if (reply.type == REPLY_VIEW) {
            bytes += frame_bytes(&reply.view);
            *VEC_PUSH(frames) = reply.view;
            reply.view = (struct view_diff){0};
        }
        reply_free(&reply);
        at += size + 1;
    }
    return frames->count && frames->at[0].full;
}

bool replay_chunk_read(const struct buf *lines, frame_list *frames, struct failure *failure)
{
    bool read = read_frames(lines, frames);
    if (!read)
        replay_frames_free(frames);
    return read || FAIL(failure, "this part of the replay is damaged; jump to another floor");
}

void replay_frames_free(frame_list *frames)
{
    VEC_EACH (struct view_diff, frame, frames)
        view_diff_free(frame);
    VEC_FREE(frames);
}
