/* What the store keeps in memory. Only the loop's thread touches it: what the other threads share
 * is in jobs/exchange.h. Private to the store. */
#pragma once

#include "server/store/database/state_folder.h"
#include "server/store/jobs/scheduler.h"

struct store {
    struct store_options options;
    struct state_folder folder;
    struct db db; /* The writer thread's, while the scheduler runs. */
    struct scheduler *scheduler;

    VEC(struct setting) settings;
    int64_t last_run_id;
    int64_t journal_position;
    bool importing;
};
