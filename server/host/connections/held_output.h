/* Lines that tell of writes which have yet to commit, in the order of sending. A zeroed one is
 * empty. */
#pragma once

#include "common/base/buf.h"
#include "common/base/vec.h"

struct held_output {
    struct buf lines;
    VEC(struct hold) holds;
};

/* The lines wait for the write numbered `sequence`, and for all that is ahead of them. */
void held_output_add(struct held_output *held, uint64_t sequence, const struct buf *lines);
/* How many bytes at the front wait for no write beyond `committed`. */
size_t held_output_ready(const struct held_output *held, uint64_t committed);
/* Takes off as many as that has just returned. */
void held_output_drop(struct held_output *held, size_t size);
void held_output_free(struct held_output *held);
