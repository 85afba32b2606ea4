/* Objects made by hand, so that a file that is not JSON can be read by the same code as one that
 * is. Free one with json_free(). */
#pragma once

#include "common/text/json.h"

__attribute__((returns_nonnull)) struct json_node *json_new_object(void);
/* The object takes over `value`, which is a root. */
void json_add(struct json_node *object, const char *key, struct json_node *value);
/* `line` is what json_line() is to say, or 0 for none. */
void json_add_text(struct json_node *object, const char *key, const char *text, int line);
/* Frees the member. */
void json_remove(struct json_node *object, const struct json_node *member);
