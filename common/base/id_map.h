/* A hash table from numbers to pointers, which it does not own. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct table {
    struct table_slot *slots;
    size_t capacity; /* A power of two, or 0. */
    size_t count;
};

/* Null where the key is missing. */
void *table_get(const struct table *table, int64_t key);
/* The key is missing, and `value` is not null. */
void table_add(struct table *table, int64_t key, void *value);
void table_remove(struct table *table, int64_t key);
void table_free(struct table *table);
