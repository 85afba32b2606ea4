#include "common/model/record.h"

#include <string.h>

bool field_is_empty(const struct field *field, const void *record)
{
    static const char zeros[sizeof(int64_t)];
    const char *value = (const char *)record + field->offset;
    return field->type == FIELD_TEXT ? !*value : memcmp(value, zeros, field->size) == 0;
}

field_set record_present(const struct record_type *type, const void *record)
{
    field_set present = 0;
    for (size_t i = 0; i < type->field_count; i++)
        if (!type->fields[i].optional || !field_is_empty(&type->fields[i], record))
            present |= (field_set)1 << i;
    return present;
}

field_set record_changes(const struct record_type *type, const void *before, const void *after)
{
    if (memcmp(before, after, type->size) == 0)
        return 0;
    field_set changes = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const struct field *field = &type->fields[i];
        const char *old = (const char *)before + field->offset;
        const char *new = (const char *)after + field->offset;
        if ((field->type == FIELD_TEXT ? strcmp(old, new) : memcmp(old, new, field->size)) != 0)
            changes |= (field_set)1 << i;
    }
    return changes;
}

void record_copy(const struct record_type *type, field_set fields, void *to, const void *from)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const struct field *field = &type->fields[i];
        if (fields >> i & 1)
            memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    }
}
