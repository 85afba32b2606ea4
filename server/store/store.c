#include "server/store/internal.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/log.h"
#include "common/os/path.h"

enum {
    /* The rest of the promised second is left for the sync itself. */
    SYNC_DELAY_MS = 800,
    READS_WAITING_MAX = 256,
};

static void count_unanswered(struct store *store)
{
    if (store->unanswered++ == 0)
        uv_ref((uv_handle_t *)&store->wakeup);
}

static void hand_over(struct store *store)
{
    uv_idle_stop(&store->handover);
    uv_mutex_lock(&store->exchange.mutex);
    job_queue_move(&store->exchange.writes, &store->unsent);
    uv_mutex_unlock(&store->exchange.mutex);
    uv_cond_signal(&store->exchange.for_writer);
}

static void on_handover(uv_idle_t *handle)
{
    hand_over(handle->data);
}

void store_queue_write(struct store *store, struct job *job)
{
    job->ticket = ++store->ticket;
    job_queue_push(&store->unsent, job);
    count_unanswered(store);
    uv_idle_start(&store->handover, on_handover);
}

void store_queue_read(struct store *store, struct job *job)
{
    /* A server whose scores nobody asks for needs no readers. */
    while (store->reader_count < READER_THREADS &&
           uv_thread_create(&store->readers[store->reader_count], reader_main, store) == 0)
        store->reader_count++;

    struct exchange *exchange = &store->exchange;
    count_unanswered(store);
    uv_mutex_lock(&exchange->mutex);
    bool overloaded = store->reader_count == 0 ||
                      (exchange->reads_waiting >= READS_WAITING_MAX && !job->type->urgent);
    if (overloaded) {
        struct job_queue shed = {0};
        job_queue_push(&shed, job);
        store_hand_back(store, &shed);
        return;
    }
    job_queue_push(job->type->urgent ? &exchange->urgent_reads : &exchange->reads, job);
    exchange->reads_waiting++;
    uv_mutex_unlock(&exchange->mutex);
    uv_cond_broadcast(&exchange->for_readers);
}

void store_hand_back(struct store *store, struct job_queue *jobs)
{
    job_queue_move(&store->exchange.done, jobs);
    uv_mutex_unlock(&store->exchange.mutex);
    uv_cond_signal(&store->exchange.for_loop);
    uv_async_send(&store->wakeup);
}

/* SQLite syncs the whole log with a commit, but only with one that has changed something. */
static void write_sync(struct job *job, struct db *db)
{
    (void)job;
    DB_RUN(db, "UPDATE counters SET syncs = syncs + 1");
}

static const struct job_type sync_job = {.write = write_sync, .synced = true};

static void queue_sync(struct store *store)
{
    uv_timer_stop(&store->sync_timer);
    store_queue_write(store, job_create(&sync_job, sizeof(struct job)));
}

static void on_sync_due(uv_timer_t *timer)
{
    queue_sync(timer->data);
}

static void report_write_error(struct store *store, const char *write_error)
{
    bool was_failing = store->write_error[0];
    STR_COPY(store->write_error, write_error);
    if (was_failing == (write_error[0] != 0))
        return;
    if (was_failing)
        log_info("the database can be written again");
    else
        log_error("cannot write to %s: %s; play is paused, and resumes by itself once writes work",
                  store->folder.database, write_error);
    if (store->options.on_write_error)
        store->options.on_write_error(store->options.context, store_write_error(store));
}

static void deliver(struct store *store)
{
    struct job_queue done = {0};
    char write_error[LINE_BYTES];
    uv_mutex_lock(&store->exchange.mutex);
    job_queue_move(&done, &store->exchange.done);
    STR_COPY(write_error, store->exchange.write_error);
    uv_mutex_unlock(&store->exchange.mutex);
    report_write_error(store, write_error);

    uint64_t committed_before = store->committed;
    for (struct job *job; (job = job_queue_pop(&done));) {
        if (job->type->write) {
            store->committed = job->ticket;
            if (!job->type->synced && !uv_is_active((uv_handle_t *)&store->sync_timer))
                uv_timer_start(&store->sync_timer, on_sync_due, SYNC_DELAY_MS, 0);
        }
        if (job->type->answer)
            job->type->answer(job, store);
        job_destroy(job);
        if (--store->unanswered == 0)
            uv_unref((uv_handle_t *)&store->wakeup);
    }
    if (store->committed != committed_before && store->options.on_commit)
        store->options.on_commit(store->options.context, store->committed);
}

static void on_wakeup(uv_async_t *handle)
{
    deliver(handle->data);
}

bool store_flush(struct store *store, struct failure *failure)
{
    struct exchange *exchange = &store->exchange;
    while (store->unanswered) {
        hand_over(store);
        uv_mutex_lock(&exchange->mutex);
        uint64_t failures = exchange->failures;
        while (!exchange->done.first && exchange->failures == failures)
            uv_cond_wait(&exchange->for_loop, &exchange->mutex);
        bool failed = exchange->failures != failures;
        uv_mutex_unlock(&exchange->mutex);
        deliver(store);
        if (failed && store->write_error[0])
            return FAIL(failure, "cannot write to %s: %s; check the disk's space",
                        store->folder.database, store->write_error);
    }
    return true;
}

static void on_handle_closed(uv_handle_t *handle)
{
    struct store *store = handle->data;
    if (--store->open_handles > 0)
        return;
    uv_mutex_destroy(&store->exchange.mutex);
    uv_cond_destroy(&store->exchange.for_writer);
    uv_cond_destroy(&store->exchange.for_readers);
    uv_cond_destroy(&store->exchange.for_loop);
    free(store);
}

static void release(struct store *store, bool is_clean)
{
    settings_free(store);
    state_folder_close(&store->folder, &store->db, is_clean);
    uv_handle_t *handles[] = {(uv_handle_t *)&store->wakeup, (uv_handle_t *)&store->handover,
                              (uv_handle_t *)&store->sync_timer};
    store->open_handles = (int)COUNT_OF(handles);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        uv_close(handles[i], on_handle_closed);
}

static void attach(struct store *store, uv_loop_t *loop)
{
    struct exchange *exchange = &store->exchange;
    /* These fail only for want of memory. */
    if (uv_mutex_init(&exchange->mutex) || uv_cond_init(&exchange->for_writer) ||
        uv_cond_init(&exchange->for_readers) || uv_cond_init(&exchange->for_loop) ||
        uv_async_init(loop, &store->wakeup, on_wakeup))
        abort();
    uv_idle_init(loop, &store->handover);
    uv_timer_init(loop, &store->sync_timer);
    store->wakeup.data = store->handover.data = store->sync_timer.data = store;
    uv_unref((uv_handle_t *)&store->wakeup);
    uv_unref((uv_handle_t *)&store->sync_timer);
}

bool store_exists(const char *folder)
{
    char *database = path_join(folder, STORE_FILE_NAME);
    bool is_missing = access(database, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
    free(database);
    return !is_missing;
}

struct store *store_open(uv_loop_t *loop, const struct store_options *options,
                         struct failure *failure)
{
    struct store *store = mem_alloc(1, sizeof *store);
    if (!state_folder_open(&store->folder, options->folder, &store->db, failure)) {
        free(store);
        return NULL;
    }
    store->options = *options;
    store->options.folder = NULL;
    attach(store, loop);

    struct db *db = &store->db;
    store_read_settings(store);
    store->last_run_id = DB_NUMBER(db, "SELECT seq FROM sqlite_sequence WHERE name = 'runs'");
    DB_RUN(db, "DELETE FROM contents WHERE NOT EXISTS (SELECT 1 FROM runs WHERE content = hash)");
    const char *why = db->error ? db->why : NULL;
    if (!why && uv_thread_create(&store->writer, writer_main, store) != 0)
        why = "no thread can be started";
    if (why) {
        failure_set(failure, "cannot open the database %s: %s", store->folder.database, why);
        release(store, false);
        return NULL;
    }
    return store;
}

bool store_close(struct store *store)
{
    bool saved = store_flush(store, NULL);
    if (saved && uv_is_active((uv_handle_t *)&store->sync_timer)) {
        queue_sync(store);
        saved = store_flush(store, NULL);
    }

    struct exchange *exchange = &store->exchange;
    uv_mutex_lock(&exchange->mutex);
    exchange->stopping = true;
    uv_mutex_unlock(&exchange->mutex);
    uv_cond_signal(&exchange->for_writer);
    uv_cond_broadcast(&exchange->for_readers);
    uv_thread_join(&store->writer);
    for (int i = 0; i < store->reader_count; i++)
        uv_thread_join(&store->readers[i]);

    job_queue_drop(&store->unsent);
    job_queue_drop(&exchange->writes);
    job_queue_drop(&exchange->reads);
    job_queue_drop(&exchange->urgent_reads);
    job_queue_drop(&exchange->done);
    release(store, saved && !store->saw_damage);
    return saved;
}

uint64_t store_ticket(const struct store *store)
{
    return store->ticket;
}

uint64_t store_committed(const struct store *store)
{
    return store->committed;
}

const char *store_write_error(const struct store *store)
{
    return store->write_error[0] ? store->write_error : NULL;
}
