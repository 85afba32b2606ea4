/* From names to numbers, whatever the case of their letters. A zeroed index is empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/vec.h"

struct name_entry {
    char *key;
    char *name; /* As it was first spelt. */
    int value;
    bool repeated; /* It was added more than once. */
};

struct name_index {
    VEC(struct name_entry) entries; /* In the order added. */
    uint32_t *slots;                /* Each is an entry's index plus 1, or 0. */
    size_t slot_count;
};

/* Null where there is none. The entry lasts until the next addition. */
const struct name_entry *name_index_find(const struct name_index *index, const char *name);
/* Returns the name's value: the one that it had, if any, else `value`. */
int name_index_add(struct name_index *index, const char *name, int value);
void name_index_free(struct name_index *index);
