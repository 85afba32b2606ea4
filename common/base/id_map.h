/* A hash map from numbers to pointers, which it does not own. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct id_map {
    struct id_map_slot *slots;
    size_t capacity; /* A power of two, or 0. */
    size_t count;
};

/* Null where the key is missing. */
void *id_map_get(const struct id_map *map, int64_t key);
/* The key is missing, and `value` is not null. */
void id_map_add(struct id_map *map, int64_t key, void *value);
void id_map_remove(struct id_map *map, int64_t key);
void id_map_free(struct id_map *map);
