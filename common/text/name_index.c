#include "common/text/name_index.h"

#include "common/base/hash.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/name.h"

enum { FIRST_SLOT_COUNT = 16 };

/* The slot that has the key, or the free one where it belongs. */
static uint32_t *slot_for(const struct name_index *index, const char *key)
{
    size_t at = hash_bytes(0, key, strlen(key)) % index->slot_count;
    while (index->slots[at] && !str_equal(index->entries.at[index->slots[at] - 1].key, key))
        at = (at + 1) % index->slot_count;
    return &index->slots[at];
}

static void grow(struct name_index *index)
{
    free(index->slots);
    index->slot_count = index->slot_count ? 2 * index->slot_count : FIRST_SLOT_COUNT;
    index->slots = mem_alloc(index->slot_count, sizeof *index->slots);
    for (size_t i = 0; i < index->entries.count; i++)
        *slot_for(index, index->entries.at[i].key) = (uint32_t)i + 1;
}

const struct name_entry *name_index_find(const struct name_index *index, const char *name)
{
    if (!index->slot_count)
        return NULL;
    char *key = name_key(name);
    uint32_t slot = *slot_for(index, key);
    free(key);
    return slot ? &index->entries.at[slot - 1] : NULL;
}

int name_index_add(struct name_index *index, const char *name, int value)
{
    if (2 * index->entries.count >= index->slot_count)
        grow(index);
    char *key = name_key(name);
    uint32_t *slot = slot_for(index, key);
    if (*slot) {
        free(key);
        index->entries.at[*slot - 1].repeated = true;
        return index->entries.at[*slot - 1].value;
    }
    *VEC_PUSH(&index->entries) =
        (struct name_entry){.key = key, .name = str_clone(name), .value = value};
    *slot = (uint32_t)index->entries.count;
    return value;
}

void name_index_free(struct name_index *index)
{
    VEC_EACH (struct name_entry, entry, &index->entries) {
        free(entry->key);
        free(entry->name);
    }
    VEC_FREE(&index->entries);
    free(index->slots);
    *index = (struct name_index){0};
}
