/* Text and JSON as people save them, in any encoding that decode.h knows. */
#pragma once

#include "common/base/buf.h"
#include "common/text/json.h"

/* These two read a file of up to FILE_BYTES_MAX. A failure starts with the path. */
bool decode_file(const char *path, struct buf *text, struct failure *failure);
struct json_node *json_read_file(const char *path, struct failure *failure);

/* For the bytes of a file that has been read already. */
struct json_node *json_parse_saved(const char *bytes, size_t size, struct failure *failure);
