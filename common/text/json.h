/* Strict JSON. All parsing goes through here, because cJSON alone accepts invalid UTF-8, raw
 * controls, duplicate keys and trailing garbage, cuts strings short, and cannot say why it failed.
 * Free a tree with cJSON_Delete(), and read its fields through json_field.h. */
#pragma once

#include <cJSON.h>

#include "common/os/failure.h"

enum { JSON_WIRE_DEPTH_MAX = 16, JSON_FILE_DEPTH_MAX = 64 };

/* Null on failure, whose text is like "line 3, column 9: a comma before ']'; remove it". */
cJSON *json_parse(const char *text, size_t size, int depth_max, struct failure *failure);

/* The same for the bytes of a file, in any encoding that decode.h knows. */
cJSON *json_parse_saved(const char *bytes, size_t size, struct failure *failure);
/* Reads them too. A failure starts with the path. */
cJSON *json_read_file(const char *path, struct failure *failure);

/* The line on which a node starts, from 1. It is kept in `valueint`, so never read that. */
int json_line(const cJSON *node);
