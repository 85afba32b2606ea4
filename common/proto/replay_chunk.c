#include "common/proto/replay_chunk.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "common/proto/reply.h"

/* Frames take many times the room of their text, so their memory has a limit of its own. */
enum { INFLATE_STEP_BYTES = 64 << 10, FRAMES_BYTES_MAX = 128 << 20 };

void replay_chunk_pack(struct buf *chunk, const char *lines, size_t size)
{
    uLongf packed = compressBound(size);
    if (compress((Bytef *)buf_reserve(chunk, packed), &packed, (const Bytef *)lines, size) != Z_OK)
        abort();
    buf_resize(chunk, chunk->size + packed);
}

static bool inflate_all(const struct buf *chunk, struct buf *lines)
{
    z_stream stream = {.next_in = (const Bytef *)chunk->bytes, .avail_in = (uInt)chunk->size};
    int status = inflateInit(&stream);
    while (status == Z_OK && lines->size <= REPLAY_CHUNK_BYTES_MAX) {
        stream.next_out = (Bytef *)buf_reserve(lines, INFLATE_STEP_BYTES);
        stream.avail_out = INFLATE_STEP_BYTES;
        status = inflate(&stream, Z_NO_FLUSH);
        buf_resize(lines, stream.total_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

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

bool replay_chunk_unpack(const struct buf *chunk, frame_list *frames, struct failure *failure)
{
    struct buf lines = {0};
    bool read = inflate_all(chunk, &lines) && read_frames(&lines, frames);
    buf_free(&lines);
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
