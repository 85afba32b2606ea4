/* Random use of a store, as a server that is in a league makes of it, on a traced disk. It notes
 * what the database held after each commit, and from when the store promised to keep that. */
#pragma once

#include "common/base/rng.h"
#include "tests/faults/disk_trace.h"
#include "tests/store/archive.h"

/* Moments are lengths of the trace. */
struct commit {
    uint64_t digest;
    size_t queued_at;
    size_t promised_at; /* SIZE_MAX until it is. */
    uint64_t answered_ns;
};

struct workload {
    struct archive *archive;
    struct rng rng;
    struct disk_trace trace;
    size_t began_at;            /* The events before it only describe the folder as it was. */
    VEC(struct commit) commits; /* The first is the database as it was opened. */
    VEC(struct store_run) runs; /* Unfinished. */
    VEC(int64_t) unsent;
    int64_t member;
};

/* Begins the trace, and opens the archive's store, which must be closed. */
void workload_start(struct workload *work, struct archive *archive, uint64_t seed);
/* Commits of every kind, as quickly as they will go. */
void workload_rush(struct workload *work, int commits);
/* The same, until the write-ahead log has started over, on top of its old frames. */
void workload_rush_past_checkpoint(struct workload *work);
/* Only actions, which nothing but the clock syncs, and then nothing; so long for each. */
void workload_dawdle(struct workload *work, int acting_ms, int idle_ms);
/* Closes the store cleanly, and opens it again. */
void workload_restart(struct workload *work);
/* Closes the store, and ends the trace. */
void workload_stop(struct workload *work);
void workload_free(struct workload *work);

/* A hash of every row of every table, but for the daily secret, the counters and cached ranks. */
uint64_t workload_digest(const struct archive *archive);
