/* What a store is opened with. */
#pragma once

#include <stdint.h>

/* The database, within the state folder. */
#define STORE_FILE_NAME "mischief.db"

enum { STORE_REPLAYS_BEST_DEFAULT = 100, STORE_REPLAYS_LATEST_DEFAULT = 200 };

struct store_options {
    const char *folder; /* Made, private to its owner, if it is missing. */
    int replays_best;   /* Replays are kept for this many of each board's best scores, */
    int replays_latest; /* and for this many of the latest. */

    /* Either callback may be null. */
    void *context;
    /* Everything up to `sequence` has committed, and its ordered callbacks have run. */
    void (*on_commit)(void *context, uint64_t sequence);
    /* Writes began to fail for that reason, or, with null, work again. The store logs both. */
    void (*on_write_error)(void *context, const char *why);
};
