/* Writes JSON straight onto a buffer, on one line. It builds no tree, since views are the server's
 * hot path. Each function takes the member's key, or null for an element or the root. Keys are
 * written as they are, so they must need no escaping. Commas come by themselves. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"

void json_open_object(struct buf *out, const char *key);
void json_close_object(struct buf *out);
void json_open_array(struct buf *out, const char *key);
void json_close_array(struct buf *out);

/* Any byte that is not UTF-8 becomes U+FFFD, so the result is always valid. */
void json_put_string(struct buf *out, const char *key, const char *text);
void json_put_int(struct buf *out, const char *key, int64_t number);
void json_put_bool(struct buf *out, const char *key, bool truth);
void json_put_null(struct buf *out, const char *key);
