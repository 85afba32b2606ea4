#include "common/base/vec.h"

#include <assert.h>
#include <string.h>

#include "common/base/mem.h"

void *vec_make_room(void *elements, size_t count, size_t *capacity, size_t size)
{
    if (count == *capacity) {
        *capacity = count + count / 2 + 2;
        elements = mem_resize(elements, *capacity, size);
    }
    memset((char *)elements + count * size, 0, size);
    return elements;
}

void vec_close_gap(void *elements, size_t *count, size_t index, size_t size)
{
    assert(index < *count);
    char *gap = (char *)elements + index * size;
    *count -= 1;
    memmove(gap, gap + size, (*count - index) * size);
}

void *vec_fill(void *elements, size_t *capacity, const void *from, size_t count, size_t size)
{
    if (count > *capacity) {
        *capacity = count;
        elements = mem_resize(elements, count, size);
    }
    return count > 0 ? memcpy(elements, from, count * size) : elements;
}
