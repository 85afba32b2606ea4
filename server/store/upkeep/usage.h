/* What unfinished runs and replays take up on the disk. Sizes are of the stored bytes, without
 * SQLite's own pages and indexes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/vec.h"
#include "common/model/limits.h"
#include "server/store/status.h"

struct store;

struct store_run_member {
    int64_t account;
    char name[NAME_BYTES];
};

/* A run that is unfinished, or set aside. */
struct store_kept_run {
    int64_t id;
    char campaign[NAME_BYTES];
    char board[WORD_BYTES];
    int floor;
    bool is_private;
    int64_t played; /* Unix seconds, or 0 where that is not known. */
    int64_t bytes;  /* Of its snapshot, its inputs and its replays so far. */
    bool is_set_aside;
    char why[LINE_BYTES];
    VEC(struct store_run_member) members; /* Whose characters have not ended. */
};

struct store_usage {
    int64_t run_count;
    int64_t run_bytes;
    int64_t replay_count;
    int64_t replay_bytes;
    int64_t database_bytes;
    VEC(struct store_kept_run) runs; /* Only where asked for. The longest unplayed come first. */
};

/* A query. */
typedef void store_usage_fn(void *context, const struct store_status *status,
                            const struct store_usage *usage);
void store_query_usage(struct store *store, bool lists_runs, store_usage_fn *done, void *context);

/* Deletes a run for good, if it is set aside. Its scores stay. */
void store_delete_run_set_aside(struct store *store, int64_t run);
