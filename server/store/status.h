/* The result of a query: success, or an error for the person who asked. */
#pragma once

#include "common/model/limits.h"

struct store_status {
    /* Null for success, else "bad_query", "not_found", "hidden", "uncheckable" or "unavailable". */
    const char *code;
    char text[LINE_BYTES];
};
