/* Strict JSON, as a tree. native/json_cjson.c implements this header, and a browser can do so with
 * JSON.parse(). Read typed fields through json_field.h, and write through json_writer.h. */
#pragma once

#include <stddef.h>

#include "common/base/failure.h"

enum { JSON_WIRE_DEPTH_MAX = 16, JSON_FILE_DEPTH_MAX = 64 };

enum json_type {
    JSON_MISSING,
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
};

/* A value. Every function but json_line() takes null for one that is missing. */
struct json_node;

/* Refuses invalid UTF-8, \u0000, a repeated key and trailing text, as well as bad syntax. Null on
 * failure, whose text is like "line 3, column 9: a comma before ']'; remove it". */
struct json_node *json_parse(const char *text, size_t size, int depth_max, struct failure *failure);
void json_free(struct json_node *root);

enum json_type json_type(const struct json_node *node);
/* Null unless it is a string. The text is the tree's, and may be shortened in place. */
char *json_text(const struct json_node *node);
/* 0 unless it is a number. */
double json_number(const struct json_node *node);
/* Null unless it is a member of an object. */
const char *json_key(const struct json_node *node);
/* The line on which it starts, from 1. */
int json_line(const struct json_node *node);

/* The elements of an array or the members of an object, in order, and then null. */
const struct json_node *json_first(const struct json_node *parent);
const struct json_node *json_next(const struct json_node *node);
/* By its exact key. Null if there is none, or if `object` is no object. */
const struct json_node *json_member(const struct json_node *object, const char *key);

/* Loops with `name` at each element or member. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared. */
#define JSON_EACH(name, parent)                                                                    \
    for (const struct json_node *name = json_first(parent); name; name = json_next(name))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool json_is(const struct json_node *node, enum json_type type)
{
    return json_type(node) == type;
}

static inline bool json_is_bool(const struct json_node *node)
{
    return json_is(node, JSON_TRUE) || json_is(node, JSON_FALSE);
}

static inline size_t json_count(const struct json_node *parent)
{
    size_t count = 0;
    JSON_EACH (child, parent)
        count++;
    return count;
}
