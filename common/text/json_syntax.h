/* The grammar of RFC 8259, checked before cJSON sees the text. Private to json.c. */
#pragma once

#include <stdint.h>

#include "common/base/vec.h"
#include "common/os/failure.h"

/* Where each value starts, in the order of the text. A member starts at its key. */
typedef VEC(uint32_t) json_starts;

/* Whatever this accepts, cJSON parses, and without changing its meaning. */
bool json_syntax_check(const char *text, size_t size, int depth_max, json_starts *starts,
                       struct failure *failure);

/* Puts the line and column of `offset` in front of the failure. */
void json_syntax_place(const char *text, size_t offset, struct failure *failure);
