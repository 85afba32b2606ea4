/* Flat structs described by a table, so that one piece of code can compare, copy, print and read
 * them all. A new field on the wire is a struct member and a row. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* In C: int, int64_t, bool, and an array of char. */
enum field_type { FIELD_INT, FIELD_INT64, FIELD_BOOL, FIELD_TEXT };

struct field {
    const char *key;
    enum field_type type;
    size_t offset;
    size_t size;
    /* Left out while it is 0, false or "". A diff that empties it says null. */
    bool optional;
};

struct field_table {
    const struct field *fields;
    size_t field_count; /* At most 64. */
    size_t size;
};

/* Bit N stands for a table's field N. */
typedef uint64_t field_set;

#define FIELD_ROW(record, member, key, optional)                                                     \
    {                                                                                                \
        (key),                                                                                     \
            _Generic(((record *)0)->member, int: FIELD_INT, int64_t: FIELD_INT64,                  \
                     bool: FIELD_BOOL, char *: FIELD_TEXT),                                        \
            offsetof(record, member), sizeof(((record *)0)->member), (optional) \
    }
#define FIELD(record, member, key) FIELD_ROW(record, member, key, false)
#define FIELD_OPTIONAL(record, member, key) FIELD_ROW(record, member, key, true)
#define FIELD_TABLE(record, fields)                                                                \
    {                                                                                              \
        (fields), sizeof(fields) / sizeof((fields)[0]), sizeof(record)                             \
    }

bool field_is_empty(const struct field *field, const void *record);

/* The fields that tell a whole record: all but the optional ones that are empty. */
field_set fields_present(const struct field_table *table, const void *record);
field_set fields_changed(const struct field_table *table, const void *before, const void *after);
void fields_copy(const struct field_table *table, field_set fields, void *to, const void *from);
