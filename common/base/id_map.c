/* Open addressing with linear probing, at most half full. */
#include "common/base/id_map.h"

#include <assert.h>

#include "common/base/hash.h"
#include "common/base/mem.h"

enum { FIRST_CAPACITY = 16 };

struct table_slot {
    int64_t key;
    void *value; /* Null in a free slot. */
};

/* The key's slot, or the free one where it would go. */
static size_t find(const struct table *table, int64_t key)
{
    size_t mask = table->capacity - 1;
    size_t index = (size_t)hash_number(0, (uint64_t)key) & mask;
    while (table->slots[index].value && table->slots[index].key != key)
        index = (index + 1) & mask;
    return index;
}

static void grow(struct table *table)
{
    struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    table->slots = mem_alloc(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            table->slots[find(table, old.slots[i].key)] = old.slots[i];
    free(old.slots);
}

void *table_get(const struct table *table, int64_t key)
{
    return table->count ? table->slots[find(table, key)].value : NULL;
}

void table_add(struct table *table, int64_t key, void *value)
{
    assert(value && !table_get(table, key));
    if (2 * (table->count + 1) > table->capacity)
        grow(table);
    table->slots[find(table, key)] = (struct table_slot){key, value};
    table->count++;
}

void table_remove(struct table *table, int64_t key)
{
    if (!table_get(table, key))
        return;
    size_t index = find(table, key);
    table->slots[index].value = NULL;
    table->count--;

    /* A search stops at the gap, so whatever lies beyond it is placed afresh. */
    size_t mask = table->capacity - 1;
    for (index = (index + 1) & mask; table->slots[index].value; index = (index + 1) & mask) {
        struct table_slot moved = table->slots[index];
        table->slots[index].value = NULL;
        table->slots[find(table, moved.key)] = moved;
    }
}

void table_free(struct table *table)
{
    free(table->slots);
    *table = (struct table){0};
}
