#include "server/host/connections/held_output.h"

/* The lines up to `end` may leave once `ticket` has committed. */
struct hold {
    uint64_t ticket;
    size_t end;
};

void held_output_add(struct held_output *held, uint64_t ticket, const struct buf *lines)
{
    if (!held->holds.count || held->holds.at[held->holds.count - 1].ticket < ticket)
        VEC_PUSH(&held->holds)->ticket = ticket;
    buf_add(&held->lines, lines->bytes, lines->size);
    held->holds.at[held->holds.count - 1].end = held->lines.size;
}

size_t held_output_ready(const struct held_output *held, uint64_t committed)
{
    size_t size = 0;
    for (size_t i = 0; i < held->holds.count && held->holds.at[i].ticket <= committed; i++)
        size = held->holds.at[i].end;
    return size;
}

void held_output_drop(struct held_output *held, size_t size)
{
    size_t kept = 0;
    VEC_EACH (const struct hold, hold, &held->holds)
        if (hold->end > size)
            held->holds.at[kept++] = (struct hold){hold->ticket, hold->end - size};
    held->holds.count = kept;
    buf_drop_front(&held->lines, size);
}

void held_output_free(struct held_output *held)
{
    buf_free(&held->lines);
    VEC_FREE(&held->holds);
}
