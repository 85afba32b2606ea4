/* Allocation that cannot fail. Every input has a limit, so running out of memory is no case to
 * handle: the program aborts, and the journal has everything. Release with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The struct of `type` whose `member` is at `pointer`. */
#define CONTAINER_OF(pointer, type, member)                                                        \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/* Zeroed, and never null, even for no bytes. */
__attribute__((returns_nonnull)) void *mem_alloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *mem_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) void *mem_clone(const void *block, size_t size);
