/* Reading what a server says. Nothing fails: what is missing or of the wrong type is empty, and
 * what is too large is cut, so that no server can crash a client or reach its terminal. */
#pragma once

#include "common/proto/fields_json.h"

/* Loops with `name` at each of the first `count_max` elements of the list under `key`. */
#define REPLY_EACH(name, object, key, count_max)                                                   \
    for (struct reply_value_cursor name = {reply_value_first(object, key), 0};                     \
         (name).node && (name).index < (size_t)(count_max);                                        \
         (name).node = json_next((name).node), (name).index++)

struct reply_value_cursor {
    const struct json_node *node;
    size_t index;
};

/* Appends the list's objects to a VEC of records. */
#define REPLY_READ_LIST(vec, table, object, key, count_max)                                        \
    REPLY_EACH (row, object, key, count_max)                                                       \
    fields_read_from_reply(row.node, table, VEC_PUSH(vec))

const struct json_node *reply_value_first(const struct json_node *object, const char *key);

/* These take a node, which may be null. Text is cleaned where it lies in the tree. */
const char *reply_value_text(const struct json_node *node);
const char *reply_value_lines(const struct json_node *node);
int reply_value_int(const struct json_node *node, int low, int high);
/* Ids, counts and times, which are never negative. */
int64_t reply_value_count(const struct json_node *node);
