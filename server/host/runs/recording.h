/* What is kept of a living character's views: the replay, and the last messages for its story.
 * A chunk of the replay ends at each snapshot, and after a crash the journal gives back the lines
 * since. A private run has no recording. */
#pragma once

#include "server/host/runs/run.h"

/* Past this a snapshot is due, which bounds a chunk. */
enum { RECORDING_BYTES_MAX = 128 << 10 };

/* `line` is `diff` as written, and the member's view is still the one before it. */
void recording_add(struct run *run, struct member *member, const struct view_diff *diff,
                   const struct buf *line);
/* Hands the store what there is, as a chunk. */
void recording_cut(struct run *run, struct member *member);
/* Frees what is in memory, as if nothing had been recorded since the last chunk. */
void recording_forget(struct member *member);
/* Appends the last few messages, a line each. */
void recording_last_messages(const struct member *member, struct buf *lines);
