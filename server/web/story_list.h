/* Iterating over a list of a story, which is stored as a line for each item. Private to the web. */
#pragma once

#include <stdbool.h>

#include "common/model/limits.h"

/* Set `rest` to the list's text, and call story_list_next() until it is false. */
struct story_list {
    const char *rest;
    char item[CHAT_BYTES];
};

bool story_list_next(struct story_list *list);
/* Returns the text of a milestone, after its turn. */
const char *story_split_milestone(const char *line, int *turn);
