#include "server/host/connections/held_output.h"

/* The lines up to `end` may leave once `sequence` has committed. */
struct hold {
    uint64_t sequence;
    size_t end;
};

void held_output_add(struct held_output *held, uint64_t sequence, const struct buf *lines)
{
    if (!held->holds.count || held->holds.at[held->holds.count - 1].sequence < sequence)
        VEC_PUSH(&held->holds)->sequence = sequence;
    buf_add(&held->lines, lines->bytes, lines->size);
    held->holds.at[held->holds.count - 1].end = held->lines.size;
}

size_t held_output_ready(const struct held_output *held, uint64_t committed)
{
    size_t size = 0;
    for (size_t i = 0; i < held->holds.count && held->holds.at[i].sequence <= committed; i++)
        size = held->holds.at[i].end;
    return size;
}

void held_output_drop(struct held_output *held, size_t size)
{
    size_t kept = 0;
    VEC_EACH (const struct hold, hold, &held->holds)
        if (hold->end > size)
            held->holds.at[kept++] = (struct hold){hold->sequence, hold->end - size};
    held->holds.count = kept;
    buf_drop_front(&held->lines, size);
}

void held_output_free(struct held_output *held)
{
    buf_free(&held->lines);
    VEC_FREE(&held->holds);
}
