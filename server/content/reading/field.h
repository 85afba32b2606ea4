/* JSON objects into structs, by tables with one row for each field. A missing field leaves its
 * member alone, which is how defaults and partial overrides both work. Keys match in any case. */
#pragma once

#include <stddef.h>

#include "server/content/reading/context.h"

/* A name leaves room for what the rules add to it, such as " +99". */
enum { NAME_BYTES_MAX = 80, MESSAGE_BYTES_MAX = 1000, TABLE_FIELDS_MAX = 48 };

/* One member of an object, on its way to `to`. */
struct reading {
    struct load_context *context;
    struct location where;
    const struct file_field *field;
    const struct json_node *value;
    void *to;
};

/* A table of these ends with a null key. */
struct file_field {
    const char *key;
    /* Reports what is wrong, and then leaves the member alone. Null where the caller reads it. */
    void (*read)(const struct reading *reading);
    size_t offset;
    int low;
    int high; /* Also the most bytes of a text, and the number of `names`. */
    const char *const *names;
    bool required;
    /* For a field that came after version 1: the BUNDLE_VERSION that brought it, and as JSON, the
     * value that does what the game did without it. Older bundles get that value. */
    int since;
    const char *before;
};

#define FILE_FIELD(key, read, type, member, ...)                                                   \
    {                                                                                              \
        key, read, offsetof(type, member), __VA_ARGS__                                             \
    }
#define INT_FIELD(key, type, member, from, to)                                                     \
    FILE_FIELD(key, field_int, type, member, .low = (from), .high = (to))
#define BOOL_FIELD(key, type, member) FILE_FIELD(key, field_bool, type, member, .required = false)
#define TEXT_FIELD(key, type, member, bytes)                                                       \
    FILE_FIELD(key, field_text, type, member, .high = (bytes))
#define NAME_FIELD(key, type, member)                                                              \
    FILE_FIELD(key, field_name, type, member, .high = NAME_BYTES_MAX)
#define OTHER_FIELD(key, read, type, member)                                                       \
    FILE_FIELD(key, read, type, member, .high = NAME_BYTES_MAX)
#define CHOICE_FIELD(key, type, member, choices, is_required)                                      \
    FILE_FIELD(key, field_choice, type, member, .high = (int)COUNT_OF(choices),                    \
               .names = (choices), .required = (is_required))
#define VERSION_FIELD                                                                              \
    {                                                                                              \
        .key = "version", .read = field_version                                                    \
    }

void field_int(const struct reading *reading);
void field_bool(const struct reading *reading);
/* To an enum. */
void field_choice(const struct reading *reading);
/* These two give a cleaned `char *` that the campaign owns. A name is never empty. */
void field_text(const struct reading *reading);
void field_name(const struct reading *reading);
/* To a `const struct json_node *` in the tree, for the caller to read later. */
void field_node(const struct reading *reading);
/* Stores nothing, and refuses a file from a later release. */
void field_version(const struct reading *reading);

/* For other readers: `node` as cleaned text of at most `field->high` bytes, which the campaign
 * owns. Null after an error. */
char *field_to_text(const struct reading *reading, const struct json_node *node);
/* The index of the value among `count` names. */
void field_among(const struct reading *reading, const char *const *names, size_t count, int *index);
/* The elements of a list, of which a lone value is the only one. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `element` is declared here. */
#define FIELD_EACH(element, node)                                                                  \
    for (const struct json_node *element = field_first(node); element;                             \
         element = element == (node) ? NULL : json_next(element))
/* NOLINTEND(bugprone-macro-parentheses) */
const struct json_node *field_first(const struct json_node *node);
size_t field_count(const struct json_node *node);

/* The member whose key is `key` in any case, unless it is missing or null. */
const struct json_node *field_find(const struct json_node *object, const char *key);
/* Whether two keys or type names are the same but for case, spaces, '_' and '-'. */
bool field_keys_match(const char *typed, const char *key);

enum unknown_fields { UNKNOWN_FIELDS_WARN, UNKNOWN_FIELDS_FAIL };

/* Returns whether there was no error. */
bool fields_read(struct load_context *context, const struct location *where,
                 const struct json_node *object, const struct file_field *fields,
                 enum unknown_fields unknown, void *target);
/* Whether the field is no newer than the bundle. If it is, a key of that name is an unknown one. */
bool field_exists(const struct load_context *context, const struct file_field *field);
/* Gives `target` the `before` of each field that does not exist yet. */
void fields_read_earlier(struct load_context *context, const struct location *where,
                         const struct file_field *fields, void *target);
