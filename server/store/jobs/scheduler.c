#include "server/store/jobs/scheduler.h"

#include "common/base/str.h"
#include "common/os/log.h"
#include "server/store/jobs/reader.h"
#include "server/store/jobs/writer.h"

enum {
    /* The rest of the promised second is left for the sync itself. */
    SYNC_DELAY_MS = 800,
    READS_WAITING_MAX = 256,
    READER_THREADS = 2,
};

struct scheduler {
    struct store *store;
    const struct store_options *options;
    struct exchange exchange;
    struct writer *writer;
    uv_thread_t readers[READER_THREADS];
    int reader_count;

    /* The writes of one turn of the loop wait here until `submit` runs, so they commit together. */
    struct job_queue unsent;
    uv_idle_t submit;
    uv_timer_t sync_timer;
    int handle_count;

    size_t unanswered; /* Jobs. The loop stays alive while there are any. */
    uint64_t last_write;
    uint64_t committed;
    char write_error[LINE_BYTES];
};

static void count_unanswered(struct scheduler *scheduler)
{
    if (scheduler->unanswered++ == 0)
        uv_ref((uv_handle_t *)&scheduler->exchange.wakeup);
}

static void submit_writes(struct scheduler *scheduler)
{
    uv_idle_stop(&scheduler->submit);
    uv_mutex_lock(&scheduler->exchange.mutex);
    job_queue_move(&scheduler->exchange.writes, &scheduler->unsent);
    uv_mutex_unlock(&scheduler->exchange.mutex);
    uv_cond_signal(&scheduler->exchange.for_writer);
}

static void on_submit(uv_idle_t *handle)
{
    submit_writes(handle->data);
}

void scheduler_write(struct scheduler *scheduler, struct job *job)
{
    job->sequence = ++scheduler->last_write;
    job_queue_push(&scheduler->unsent, job);
    count_unanswered(scheduler);
    uv_idle_start(&scheduler->submit, on_submit);
}

void scheduler_read(struct scheduler *scheduler, struct job *job)
{
    /* A server whose scores nobody asks for needs no readers. */
    while (scheduler->reader_count < READER_THREADS &&
           uv_thread_create(&scheduler->readers[scheduler->reader_count], reader_main,
                            &scheduler->exchange) == 0)
        scheduler->reader_count++;

    struct exchange *exchange = &scheduler->exchange;
    count_unanswered(scheduler);
    uv_mutex_lock(&exchange->mutex);
    bool overloaded = scheduler->reader_count == 0 ||
                      (exchange->reads_waiting >= READS_WAITING_MAX && !job->type->urgent);
    if (overloaded) {
        struct job_queue shed = {0};
        job_queue_push(&shed, job);
        exchange_return_and_unlock(exchange, &shed);
        return;
    }
    job_queue_push(job->type->urgent ? &exchange->urgent_reads : &exchange->reads, job);
    exchange->reads_waiting++;
    uv_mutex_unlock(&exchange->mutex);
    uv_cond_broadcast(&exchange->for_readers);
}

struct statement_job {
    struct job job;
    const char *sql;
    struct db_value values[4];
};

static void write_statement(struct job *base, struct db *db)
{
    const struct statement_job *job = (struct statement_job *)base;
    db_finish(db, db_query(db, job->sql, job->values));
}

void scheduler_write_sql(struct scheduler *scheduler, const char *sql, int64_t first,
                         int64_t second, int64_t third)
{
    static const struct job_type type = {.write = write_statement};
    struct statement_job *job = job_create(&type, sizeof *job);
    job->sql = sql;
    job->values[0] = db_int(first);
    job->values[1] = db_int(second);
    job->values[2] = db_int(third);
    scheduler_write(scheduler, &job->job);
}

/* SQLite syncs the whole log with a commit, but only with one that has changed something. */
static void write_sync(struct job *job, struct db *db)
{
    (void)job;
    DB_RUN(db, "UPDATE counters SET syncs = syncs + 1");
}

static const struct job_type sync_job = {.write = write_sync, .synced = true};

static void queue_sync(struct scheduler *scheduler)
{
    uv_timer_stop(&scheduler->sync_timer);
    scheduler_write(scheduler, job_create(&sync_job, sizeof(struct job)));
}

static void on_sync_due(uv_timer_t *timer)
{
    queue_sync(timer->data);
}

static void report_write_error(struct scheduler *scheduler, const char *write_error)
{
    bool was_failing = scheduler->write_error[0];
    STR_COPY(scheduler->write_error, write_error);
    if (was_failing == (write_error[0] != 0))
        return;
    if (was_failing)
        log_info("the database can be written again");
    else
        log_error("cannot write to %s: %s; play is paused, and resumes by itself once writes work",
                  scheduler->exchange.database, write_error);
    if (scheduler->options->on_write_error)
        scheduler->options->on_write_error(scheduler->options->context,
                                           scheduler_write_error(scheduler));
}

static void deliver(struct scheduler *scheduler)
{
    struct job_queue done = {0};
    char write_error[LINE_BYTES];
    uv_mutex_lock(&scheduler->exchange.mutex);
    job_queue_move(&done, &scheduler->exchange.done);
    STR_COPY(write_error, scheduler->exchange.write_error);
    uv_mutex_unlock(&scheduler->exchange.mutex);
    report_write_error(scheduler, write_error);

    uint64_t committed_before = scheduler->committed;
    for (struct job *job; (job = job_queue_pop(&done));) {
        if (job->type->write) {
            scheduler->committed = job->sequence;
            if (!job->type->synced && !uv_is_active((uv_handle_t *)&scheduler->sync_timer))
                uv_timer_start(&scheduler->sync_timer, on_sync_due, SYNC_DELAY_MS, 0);
        }
        if (job->type->answer)
            job->type->answer(job, scheduler->store);
        job_destroy(job);
        if (--scheduler->unanswered == 0)
            uv_unref((uv_handle_t *)&scheduler->exchange.wakeup);
    }
    if (scheduler->committed != committed_before && scheduler->options->on_commit)
        scheduler->options->on_commit(scheduler->options->context, scheduler->committed);
}

static void on_wakeup(uv_async_t *handle)
{
    deliver(handle->data);
}

bool scheduler_flush(struct scheduler *scheduler, struct failure *failure)
{
    struct exchange *exchange = &scheduler->exchange;
    while (scheduler->unanswered) {
        submit_writes(scheduler);
        uv_mutex_lock(&exchange->mutex);
        uint64_t failures = exchange->failures;
        while (!exchange->done.first && exchange->failures == failures)
            uv_cond_wait(&exchange->for_loop, &exchange->mutex);
        bool failed = exchange->failures != failures;
        uv_mutex_unlock(&exchange->mutex);
        deliver(scheduler);
        if (failed && scheduler->write_error[0])
            return FAIL(failure, "cannot write to %s: %s; check the disk's space",
                        scheduler->exchange.database, scheduler->write_error);
    }
    return true;
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct scheduler *scheduler = handle->data;
    if (--scheduler->handle_count > 0)
        return;
    uv_mutex_destroy(&scheduler->exchange.mutex);
    uv_cond_destroy(&scheduler->exchange.for_writer);
    uv_cond_destroy(&scheduler->exchange.for_readers);
    uv_cond_destroy(&scheduler->exchange.for_loop);
    free(scheduler);
}

/* The loop frees the scheduler once the last of them has closed. */
static void close_handles(struct scheduler *scheduler)
{
    uv_handle_t *handles[] = {(uv_handle_t *)&scheduler->exchange.wakeup,
                              (uv_handle_t *)&scheduler->submit,
                              (uv_handle_t *)&scheduler->sync_timer};
    scheduler->handle_count = (int)COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        uv_close(handles[i], on_handle_closed);
}

static void open_handles(struct scheduler *scheduler, uv_loop_t *loop)
{
    struct exchange *exchange = &scheduler->exchange;
    /* These fail only for want of memory. */
    if (uv_mutex_init(&exchange->mutex) || uv_cond_init(&exchange->for_writer) ||
        uv_cond_init(&exchange->for_readers) || uv_cond_init(&exchange->for_loop) ||
        uv_async_init(loop, &scheduler->exchange.wakeup, on_wakeup))
        abort();
    uv_idle_init(loop, &scheduler->submit);
    uv_timer_init(loop, &scheduler->sync_timer);
    scheduler->exchange.wakeup.data = scheduler->submit.data = scheduler->sync_timer.data =
        scheduler;
    uv_unref((uv_handle_t *)&scheduler->exchange.wakeup);
    uv_unref((uv_handle_t *)&scheduler->sync_timer);
}

struct scheduler *scheduler_start(uv_loop_t *loop, struct db *db, const char *database,
                                  const struct store_options *options, struct store *store)
{
    struct scheduler *scheduler = mem_alloc(1, sizeof *scheduler);
    scheduler->store = store;
    scheduler->options = options;
    scheduler->exchange.database = database;
    open_handles(scheduler, loop);
    scheduler->writer = writer_start(&scheduler->exchange, db);
    if (scheduler->writer)
        return scheduler;
    close_handles(scheduler);
    return NULL;
}

bool scheduler_stop(struct scheduler *scheduler, bool *saw_damage)
{
    bool saved = scheduler_flush(scheduler, NULL);
    if (saved && uv_is_active((uv_handle_t *)&scheduler->sync_timer)) {
        queue_sync(scheduler);
        saved = scheduler_flush(scheduler, NULL);
    }

    struct exchange *exchange = &scheduler->exchange;
    uv_mutex_lock(&exchange->mutex);
    exchange->stopping = true;
    uv_mutex_unlock(&exchange->mutex);
    uv_cond_signal(&exchange->for_writer);
    uv_cond_broadcast(&exchange->for_readers);
    *saw_damage = writer_join(scheduler->writer);
    for (int i = 0; i < scheduler->reader_count; i++)
        uv_thread_join(&scheduler->readers[i]);

    job_queue_drop(&scheduler->unsent);
    job_queue_drop(&exchange->writes);
    job_queue_drop(&exchange->reads);
    job_queue_drop(&exchange->urgent_reads);
    job_queue_drop(&exchange->done);
    close_handles(scheduler);
    return saved;
}

uint64_t scheduler_last_write(const struct scheduler *scheduler)
{
    return scheduler->last_write;
}

uint64_t scheduler_committed(const struct scheduler *scheduler)
{
    return scheduler->committed;
}

const char *scheduler_write_error(const struct scheduler *scheduler)
{
    return scheduler->write_error[0] ? scheduler->write_error : NULL;
}

struct store_reader *scheduler_open_reader(struct scheduler *scheduler)
{
    return reader_create(&scheduler->exchange);
}
