/* Structs that have a field table, as the members of a JSON object. */
#pragma once

#include "common/base/buf.h"
#include "common/model/field_table.h"
#include "common/text/json.h"

/* Writes those fields into an object that is open. An optional one that is empty becomes null. */
void fields_write(struct buf *out, const struct field_table *table, const void *record,
                  field_set fields);
/* Writes a whole object, under `key` or as an element. */
void fields_write_object(struct buf *out, const char *key, const struct field_table *table,
                         const void *record);

/* Writes a VEC of records as a list. */
#define FIELDS_WRITE_LIST(out, key, table, vec)                                                    \
    fields_write_list(out, key, table, (vec)->at, (vec)->count)
void fields_write_list(struct buf *out, const char *key, const struct field_table *table,
                       const void *records, size_t count);

/* For what a server says: takes what it can, cleaned and cut to fit, and returns the fields that
 * it found. Null empties a field. */
field_set fields_read_from_reply(const struct json_node *object, const struct field_table *table,
                                 void *record);
/* For what a client says: text is cleaned, and any other fault is refused. */
bool fields_read_from_request(const struct json_node *object, const struct field_table *table,
                              void *record, struct failure *failure);
