/* The rows that store_read_highscores() hands to store_import(). A score is a line, with its won,
 * xp, kills, floor, datetime and killedBy between spaces. Where the file told more, the rest
 * follows, each after a tab. Private to the store. */
#pragma once

#include "common/model/score.h"

struct import_row {
    struct score score; /* Its `player` is "" where the file named nobody. */
    bool to_the_minute; /* It is from a table, which shows no seconds. */
    /* How many scores before it in the file are the same in all but their ids. */
    int twins;
};

/* Reads the row at `*text`, and moves past it. False where it is malformed. */
bool highscores_next_row(const char **text, struct import_row *row);
