#include "common/proto/fields_json.h"

#include <limits.h>

#include "common/base/str.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"
#include "common/text/utf8.h"

static void write_field(struct buf *out, const struct field *field, const void *record)
{
    const void *value = (const char *)record + field->offset;
    if (field->optional && field_is_empty(field, record))
        json_put_null(out, field->key);
    else if (field->type == FIELD_INT)
        json_put_int(out, field->key, *(const int *)value);
    else if (field->type == FIELD_INT64)
        json_put_int(out, field->key, *(const int64_t *)value);
    else if (field->type == FIELD_BOOL)
        json_put_bool(out, field->key, *(const bool *)value);
    else
        json_put_string(out, field->key, value);
}

void fields_write(struct buf *out, const struct field_table *table, const void *record,
                  field_set fields)
{
    for (size_t i = 0; i < table->field_count && fields >> i; i++)
        if (fields >> i & 1)
            write_field(out, &table->fields[i], record);
}

void fields_write_object(struct buf *out, const char *key, const struct field_table *table,
                         const void *record)
{
    json_open_object(out, key);
    fields_write(out, table, record, fields_present(table, record));
    json_close_object(out);
}

void fields_write_list(struct buf *out, const char *key, const struct field_table *table,
                       const void *records, size_t count)
{
    json_open_array(out, key);
    for (size_t i = 0; i < count; i++)
        fields_write_object(out, NULL, table, (const char *)records + i * table->size);
    json_close_array(out);
}

static bool read_field(const struct json_node *object, const struct field *field, void *record,
                       struct failure *failure)
{
    void *value = (char *)record + field->offset;
    const char *key = field->key;
    unsigned rules = field->optional ? JSON_OPTIONAL : JSON_REQUIRED;
    if (field->type == FIELD_INT)
        return json_get_int(object, key, rules, -INT_MAX, INT_MAX, value, failure);
    if (field->type == FIELD_INT64)
        return json_get_int64(object, key, rules, -JSON_INTEGER_MAX, JSON_INTEGER_MAX, value,
                              failure);
    if (field->type == FIELD_BOOL)
        return json_get_bool(object, key, rules, value, failure);

    const char *text = "";
    if (!json_get_string(object, key, rules, &text, failure))
        return false;
    bool fits = str_copy(value, field->size, text);
    utf8_clean(value);
    return fits ||
           FAIL(failure, "\"%s\" is too long: the limit is %zu bytes", key, field->size - 1);
}

field_set fields_read_from_reply(const struct json_node *object, const struct field_table *table,
                                 void *record)
{
    field_set found = 0;
    if (!json_is(object, JSON_OBJECT))
        return found;
    JSON_EACH (member, object) {
        const char *key = json_key(member);
        size_t i = 0;
        while (i < table->field_count && !str_equal(table->fields[i].key, key))
            i++;
        if (i == table->field_count)
            continue;
        const struct field *field = &table->fields[i];
        bool cut_to_fit = field->type == FIELD_TEXT && json_is(member, JSON_STRING);
        if (json_is(member, JSON_NULL))
            memset((char *)record + field->offset, 0, field->size);
        else if (!read_field(object, field, record, NULL) && !cut_to_fit)
            continue;
        found |= (field_set)1 << i;
    }
    return found;
}

bool fields_read_from_request(const struct json_node *object, const struct field_table *table,
                              void *record, struct failure *failure)
{
    for (size_t i = 0; i < table->field_count; i++)
        if (!read_field(object, &table->fields[i], record, failure))
            return false;
    return true;
}
