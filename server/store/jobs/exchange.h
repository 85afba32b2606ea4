/* All that the loop, the writer and the readers share: the queues between them, and the count of
 * open reads that checkpoints wait for. Private to the jobs. */
#pragma once

#include <uv.h>

#include "server/store/jobs/job.h"

struct exchange {
    const char *database; /* The file's path. Fixed. */
    uv_async_t wakeup;    /* Any thread may send it, to wake the loop. */

    uv_mutex_t mutex; /* Guards all that follows. */
    uv_cond_t for_writer;
    uv_cond_t for_readers;
    uv_cond_t for_loop; /* Only scheduler_flush() waits on it. */

    struct job_queue writes;
    struct job_queue reads;
    struct job_queue urgent_reads;
    struct job_queue done;
    int reads_waiting;
    bool stopping;

    char write_error[LINE_BYTES]; /* Why the last batch failed, or "". */
    uint64_t failures;

    int open_reads;      /* Read transactions. */
    bool readers_paused; /* No read may begin, so that the writer can empty the write-ahead log. */
};

/* Hands finished jobs, if any, back to the loop and wakes it. Call it with the mutex locked, which
 * it unlocks. */
static inline void exchange_return_and_unlock(struct exchange *exchange, struct job_queue *jobs)
{
    job_queue_move(&exchange->done, jobs);
    uv_mutex_unlock(&exchange->mutex);
    uv_cond_signal(&exchange->for_loop);
    uv_async_send(&exchange->wakeup);
}
