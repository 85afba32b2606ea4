/* Open addressing with linear probing, at most half full. */
#include "common/base/id_map.h"

#include <assert.h>

#include "common/base/hash.h"
#include "common/base/mem.h"

enum { FIRST_CAPACITY = 16 };

struct id_map_slot {
    int64_t key;
    void *value; /* Null in a free slot. */
};

/* The key's slot, or the free one where it would go. */
static size_t find(const struct id_map *map, int64_t key)
{
    size_t mask = map->capacity - 1;
    size_t index = (size_t)hash_number(0, (uint64_t)key) & mask;
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return index;
}

static void grow(struct id_map *map)
{
    struct id_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->slots = mem_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            map->slots[find(map, old.slots[i].key)] = old.slots[i];
    free(old.slots);
}

void *id_map_get(const struct id_map *map, int64_t key)
{
    return map->count ? map->slots[find(map, key)].value : NULL;
}

void id_map_add(struct id_map *map, int64_t key, void *value)
{
    assert(value && !id_map_get(map, key));
    if (2 * (map->count + 1) > map->capacity)
        grow(map);
    map->slots[find(map, key)] = (struct id_map_slot){key, value};
    map->count++;
}

void id_map_remove(struct id_map *map, int64_t key)
{
    if (!id_map_get(map, key))
        return;
    size_t index = find(map, key);
    map->slots[index].value = NULL;
    map->count--;

    /* A search stops at the gap, so whatever lies beyond it is placed afresh. */
    size_t mask = map->capacity - 1;
    for (index = (index + 1) & mask; map->slots[index].value; index = (index + 1) & mask) {
        struct id_map_slot moved = map->slots[index];
        map->slots[index].value = NULL;
        map->slots[find(map, moved.key)] = moved;
    }
}

void id_map_free(struct id_map *map)
{
    free(map->slots);
    *map = (struct id_map){0};
}
