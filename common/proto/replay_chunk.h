/* A chunk of a replay: `view` lines, of which the first is full, compressed with zlib. */
#pragma once

#include "common/base/failure.h"
#include "common/model/view_diff.h"

/* No chunk may unpack to more. */
enum { REPLAY_CHUNK_BYTES_MAX = 16 << 20 };

typedef VEC(struct view_diff) frame_list;

/* Appends the compressed lines. */
void replay_chunk_pack(struct buf *chunk, const char *lines, size_t size);

/* Safe for any bytes. Fills an empty list, which a failure leaves empty. */
bool replay_chunk_unpack(const struct buf *chunk, frame_list *frames, struct failure *failure);
void replay_frames_free(frame_list *frames);
