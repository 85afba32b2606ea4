#include "common/model/field_table.h"

#include <string.h>

bool field_is_empty(const struct field *field, const void *record)
{
    static const char zeros[sizeof(int64_t)];
    const char *value = (const char *)record + field->offset;
    return field->type == FIELD_TEXT ? !*value : memcmp(value, zeros, field->size) == 0;
}

field_set fields_present(const struct field_table *table, const void *record)
{
    field_set present = 0;
    for (size_t i = 0; i < table->field_count; i++)
        if (!table->fields[i].optional || !field_is_empty(&table->fields[i], record))
            present |= (field_set)1 << i;
    return present;
}

/* Most fields are an int, a bool or an empty text, which are compared here without a call. */
static bool field_differs(const struct field *field, const char *old, const char *new)
{
    if (*old != *new)
        return true;
    if (field->type == FIELD_TEXT)
        return *old && strcmp(old, new) != 0;
    if (field->size == sizeof(int))
        return memcmp(old, new, sizeof(int)) != 0;
    return field->size > 1 && memcmp(old, new, field->size) != 0;
}

field_set fields_changed(const struct field_table *table, const void *before, const void *after)
{
    if (memcmp(before, after, table->size) == 0)
        return 0;
    field_set changes = 0;
    for (size_t i = 0; i < table->field_count; i++) {
        const struct field *field = &table->fields[i];
        const char *old = (const char *)before + field->offset;
        const char *new = (const char *)after + field->offset;
        if (field_differs(field, old, new))
            changes |= (field_set)1 << i;
    }
    return changes;
}

void fields_copy(const struct field_table *table, field_set fields, void *to, const void *from)
{
    for (size_t i = 0; i < table->field_count; i++) {
        const struct field *field = &table->fields[i];
        if (fields >> i & 1)
            memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    }
}
