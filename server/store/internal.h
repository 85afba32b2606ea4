/* The inside of a store, and which thread may touch what. Private to the store. */
#pragma once

#include "server/store/database/state_folder.h"
#include "server/store/jobs/job.h"
#include "server/store/store.h"

enum { READER_THREADS = 2 };

struct setting {
    char *key;
    char *value;
};

/* Guarded by `mutex`. */
struct exchange {
    uv_mutex_t mutex;
    uv_cond_t for_writer;
    uv_cond_t for_readers;
    uv_cond_t for_loop; /* Only store_flush() waits on it. */

    struct job_queue writes;
    struct job_queue reads;
    struct job_queue urgent_reads;
    struct job_queue done;
    int reads_waiting;
    bool stopping;

    char write_error[LINE_BYTES]; /* Why the last batch failed, or "". */
    uint64_t failures;

    int open_reads;      /* Open read transactions. */
    bool readers_paused; /* None may begin, so that the writer can empty the log. */
};

struct store {
    /* Fixed once open. */
    struct store_options options;
    struct state_folder folder;
    uv_async_t wakeup;

    /* The loop's. */
    uv_idle_t handover;
    uv_timer_t sync_timer;
    int open_handles;
    struct job_queue unsent; /* Writes of this turn of the loop. */
    size_t unanswered;
    uint64_t ticket;
    uint64_t committed;
    char write_error[LINE_BYTES];
    VEC(struct setting) settings;
    int64_t last_run_id;
    int64_t journal_position;
    bool importing;
    uv_thread_t writer;
    uv_thread_t readers[READER_THREADS];
    int reader_count;

    /* The writer's. */
    struct db db;
    bool syncing;      /* The connection's present setting. */
    bool saw_damage;   /* So the file is not sealed. */
    int wal_pages;     /* In the write-ahead log, after the last commit. */
    int wal_pages_max; /* At which readers are held. */

    struct exchange exchange;
};

/* Each takes the job. A read is answered without having run where too many are waiting. */
void store_queue_write(struct store *store, struct job *job);
void store_queue_read(struct store *store, struct job *job);
/* A write that is one static statement, with up to three numbers as its parameters. */
void store_queue_statement(struct store *store, const char *sql, int64_t first, int64_t second,
                           int64_t third);

/* For the threads: hands jobs back to the loop, or with none just wakes it. Unlocks the mutex. */
void store_hand_back(struct store *store, struct job_queue *jobs);

/* The threads' bodies. Each takes the store. */
void writer_main(void *argument);
void reader_main(void *argument);

/* Before the writer starts. */
void store_read_settings(struct store *store);
void settings_free(struct store *store);
