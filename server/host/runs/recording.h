/* A living character's views, kept for its replay. A chunk of the replay ends at each snapshot, and
 * after a crash the journal gives back the lines since. A private run has no recording. */
#pragma once

#include "common/base/buf.h"
#include "common/model/view_diff.h"

/* Past this a snapshot is due, which bounds a chunk. */
enum { RECORDING_BYTES_MAX = 128 << 10 };

/* A zeroed one is empty. */
struct recording {
    size_t chunk_bytes;  /* Since the replay's last chunk. */
    struct buf unstored; /* Those of them that the store has yet to be handed. */
    int floor;           /* On which the chunk begins. */
};

/* Where a recording goes. */
struct replay_id {
    struct store *store;
    int64_t run;
    int character;
};

/* `line` is `diff` as written, and `before` is the view that it changes. */
void recording_add(struct recording *recording, struct replay_id replay, const struct view *before,
                   const struct view_diff *diff, const struct buf *line);
/* Hands the store what there is, as a chunk. */
void recording_cut(struct recording *recording, struct replay_id replay);
/* Frees what is in memory, as if nothing had been recorded since the last chunk. */
void recording_forget(struct recording *recording);

/* Appends a view as a full `view` line, as a chunk begins and as a story keeps it. */
void recording_write_view(struct buf *out, const struct view *view);
