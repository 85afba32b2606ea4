/* The grammar of RFC 8259, checked before cJSON sees the text. Private to json_cjson.c.
 *
 * It is written by hand because no library that we link will do. cJSON accepts invalid UTF-8, raw
 * controls and trailing text, reads "admin\u0000x" as "admin", and reports neither why it failed
 * nor where a value stands, which the authors of campaigns need. SQLite's json_valid() says only
 * yes or no, and the client links neither it nor libwebsockets. */
#pragma once

#include <stdint.h>

#include "common/base/failure.h"
#include "common/base/vec.h"

/* Offsets in a text, in order. */
struct json_layout {
    VEC(uint32_t) starts;       /* Of each value. A member starts at its key. */
    VEC(uint32_t) long_numbers; /* Those with more digits than cJSON reads. */
};

/* Whatever this accepts, cJSON parses without changing its meaning, once any long numbers are
 * shortened. The caller frees the lists of `layout`, which starts zeroed. */
bool json_syntax_check(const char *text, size_t size, int depth_max, struct json_layout *layout,
                       struct failure *failure);

/* Puts the line and column of `offset` in front of the failure. */
void json_syntax_place(const char *text, size_t offset, struct failure *failure);
