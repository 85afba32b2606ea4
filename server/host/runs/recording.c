#include "server/host/runs/recording.h"

#include "common/proto/reply.h"
#include "server/store/scores/scores.h"

enum {
    /* What a recording costs in memory, for each player. */
    PIECE_BYTES = 3000,
    /* Reached only while snapshots fail. The replay then skips to its next chunk. */
    CHUNK_BYTES_MAX = 8 * RECORDING_BYTES_MAX,
};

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
}
