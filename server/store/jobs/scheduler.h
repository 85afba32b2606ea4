/* The loop's side of the store's threads. It sends jobs to the writer and the readers, runs their
 * answers when they come back, and has the disk synced within a second. Private to the store. */
#pragma once

#include <uv.h>

#include "common/os/failure.h"
#include "server/store/jobs/job.h"
#include "server/store/options.h"

struct scheduler;

/* Gives `db`, whose file is `database`, to a new writer thread. `store` is only passed on to the
 * jobs' answers. Every argument must outlive the scheduler. Null where no thread can be started. */
struct scheduler *scheduler_start(uv_loop_t *loop, struct db *db, const char *database,
                                  const struct store_options *options, struct store *store);
/* Flushes, syncs and stops the threads, as store_close() describes. `*saw_damage` tells whether a
 * write ever met a damaged page. */
bool scheduler_stop(struct scheduler *scheduler, bool *saw_damage);

/* Each takes the job. A read is answered without having run where too many are waiting. */
void scheduler_write(struct scheduler *scheduler, struct job *job);
void scheduler_read(struct scheduler *scheduler, struct job *job);
/* A write that is one static statement, with up to three numbers as its parameters. */
void scheduler_write_sql(struct scheduler *scheduler, const char *sql, int64_t first,
                         int64_t second, int64_t third);

/* store.h describes these, under its own prefix. */
bool scheduler_flush(struct scheduler *scheduler, struct failure *failure);
uint64_t scheduler_last_write(const struct scheduler *scheduler);
uint64_t scheduler_committed(const struct scheduler *scheduler);
const char *scheduler_write_error(const struct scheduler *scheduler);
struct store_reader *scheduler_open_reader(struct scheduler *scheduler);
