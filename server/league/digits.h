/* Numbers of 64 bits, such as seeds, in JSON. They go as strings of digits, since its readers agree
 * on only 53. */
#pragma once

#include <inttypes.h>

#include "common/base/str.h"
#include "common/model/limits.h"
#include "common/text/json_field.h"
#include "common/text/json_writer.h"

static inline void digits_put(struct buf *out, const char *key, uint64_t number)
{
    char text[WORD_BYTES];
    STR_FORMAT(text, "%" PRIu64, number);
    json_put_string(out, key, text);
}

static inline bool digits_get(const struct json_node *object, const char *key, uint64_t *number)
{
    const char *text = json_text(json_get(object, key));
    return text && str_to_u64(text, number);
}
