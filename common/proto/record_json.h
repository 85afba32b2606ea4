/* The model's records as the members of a JSON object. */
#pragma once

#include "common/base/buf.h"
#include "common/model/record.h"
#include "common/text/json.h"

/* Writes those fields into an object that is open. An optional one that is empty becomes null. */
void record_write_fields(struct buf *out, const struct record_type *type, const void *record,
                         field_set fields);
/* Writes a whole object, under `key` or as an element. */
void record_write(struct buf *out, const char *key, const struct record_type *type,
                  const void *record);

/* Writes a VEC of records as a list. */
#define RECORD_WRITE_LIST(out, key, type, vec)                                                     \
    record_write_list(out, key, type, (vec)->at, (vec)->count)
void record_write_list(struct buf *out, const char *key, const struct record_type *type,
                       const void *records, size_t count);

/* For what a server says: takes what it can, cleaned and cut to fit, and returns the fields that
 * it found. Null empties a field. */
field_set record_read_tolerantly(const struct json_node *object, const struct record_type *type,
                                 void *record);
/* For what a client says: text is cleaned, and any other fault is refused. */
bool record_read_strictly(const struct json_node *object, const struct record_type *type,
                          void *record, struct failure *failure);
