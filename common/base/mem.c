#include "common/base/mem.h"

#include <stdint.h>
#include <string.h>

static size_t total_bytes(size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size)
        abort();
    return count * size > 0 ? count * size : 1;
}

static void *or_abort(void *block)
{
    if (!block)
        abort();
    return block;
}

void *mem_alloc(size_t count, size_t size)
{
    return or_abort(calloc(1, total_bytes(count, size)));
}

void *mem_resize(void *block, size_t count, size_t size)
{
    return or_abort(realloc(block, total_bytes(count, size)));
}

void *mem_clone(const void *block, size_t size)
{
    void *copy = mem_resize(NULL, size, 1);
    return size > 0 ? memcpy(copy, block, size) : copy;
}
