/* Walking the lists of a story. Private to the web. */
#pragma once

#include <stdbool.h>

#include "common/model/limits.h"

/* Set `rest` to the list's text, and call lines_next() until it is false. */
struct lines {
    const char *rest;
    char line[CHAT_BYTES];
};

bool lines_next(struct lines *lines);
/* Returns the text of a milestone, after its turn. */
const char *lines_split_milestone(const char *line, int *turn);
