/* A chunk of a replay: `view` lines, of which the first is full. It is stored and sent as a zlib
 * stream. */
#pragma once

#include "common/base/failure.h"
#include "common/model/view_diff.h"

/* No chunk may inflate to more. */
enum { REPLAY_CHUNK_BYTES_MAX = 16 << 20 };

typedef VEC(struct view_diff) frame_list;

/* Takes an inflated chunk, and is safe for any bytes. Fills an empty list, which a failure leaves
 * empty. */
bool replay_chunk_read(const struct buf *lines, frame_list *frames, struct failure *failure);
void replay_frames_free(frame_list *frames);
