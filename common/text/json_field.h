/* Typed fields of a JSON object, by their exact keys. A getter leaves its result alone where the
 * field is missing or null, so put the default there first. A failure names the field, as in
 * `"hp" must be a whole number from 1 to 9999, not "lots"`; json_line() has its place. */
#pragma once

#include <stdint.h>

#include "common/text/json.h"

/* The largest whole number that JSON's readers agree on. */
#define JSON_INTEGER_MAX INT64_C(9007199254740991)

/* To be or-ed together. */
enum json_rules {
    JSON_OPTIONAL = 0,
    JSON_REQUIRED = 1,
    /* For files that people write: "5" is 5; 1, "yes" and "True" are true; a choice may be in any
     * case, with spaces around it. */
    JSON_LENIENT = 2,
};

/* Null if it is missing or null, or if `object` is no object. */
const struct json_node *json_get(const struct json_node *object, const char *key);

bool json_get_int(const struct json_node *object, const char *key, unsigned rules, int low,
                  int high, int *value, struct failure *failure);
bool json_get_int64(const struct json_node *object, const char *key, unsigned rules, int64_t low,
                    int64_t high, int64_t *value, struct failure *failure);
bool json_get_bool(const struct json_node *object, const char *key, unsigned rules, bool *value,
                   struct failure *failure);
/* The text belongs to the tree. It is valid UTF-8, but may hold controls: see utf8_clean(). */
bool json_get_string(const struct json_node *object, const char *key, unsigned rules,
                     const char **value, struct failure *failure);
/* The index of the field's text among `count` names. */
bool json_get_choice(const struct json_node *object, const char *key, unsigned rules,
                     const char *const *names, size_t count, int *value, struct failure *failure);

/* The same, for a member that is in hand and not null. */
bool json_read_int(const struct json_node *member, unsigned rules, int low, int high, int *value,
                   struct failure *failure);
bool json_read_bool(const struct json_node *member, unsigned rules, bool *value,
                    struct failure *failure);
bool json_read_choice(const struct json_node *member, unsigned rules, const char *const *names,
                      size_t count, int *value, struct failure *failure);

/* For the elements of arrays: whether `node` is a whole number within JSON_INTEGER_MAX. */
bool json_to_int64(const struct json_node *node, unsigned rules, int64_t *value);
/* Likewise for text, as JSON_LENIENT reads it. */
bool json_text_to_int64(const char *text, int64_t *value);

/* Fails, suggesting a near miss, unless the member's key is one of `count` known ones. */
bool json_check_key(const struct json_node *member, const char *const *known, size_t count,
                    struct failure *failure);
