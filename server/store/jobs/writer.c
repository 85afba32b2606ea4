#include "server/store/jobs/writer.h"

#include "common/base/str.h"

enum {
    RETRY_DELAY_NS = 250 * 1000 * 1000,
    /* Pages are 4 KiB. A checkpoint is due at the first count, and pauses readers at the second. */
    WAL_PAGES_USUAL = 1000,
    WAL_PAGES_HIGH = 4000,
};

struct writer {
    uv_thread_t thread;
    struct exchange *exchange;
    struct db *db;
    bool syncing; /* The connection's present setting. */
    bool saw_damage;
    int wal_pages;     /* After the last commit. */
    int wal_pages_max; /* At which readers are paused. */
};

static int on_wal_commit(void *context, sqlite3 *handle, const char *name, int pages)
{
    (void)handle, (void)name;
    ((struct writer *)context)->wal_pages = pages;
    return SQLITE_OK;
}

static void choose_syncing(struct writer *writer, const struct job_queue *batch)
{
    bool syncing = false;
    for (const struct job *job = batch->first; job; job = job->next)
        syncing |= job->type->synced;
    if (syncing == writer->syncing)
        return;
    /* SQLite applies this pragma as it prepares it, so it cannot be kept prepared. */
    db_script(writer->db, syncing ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    if (!writer->db->error)
        writer->syncing = syncing;
}

static bool commit(struct writer *writer, const struct job_queue *batch)
{
    struct db *db = writer->db;
    for (;;) {
        db_forget_error(db);
        choose_syncing(writer, batch);
        DB_RUN(db, "BEGIN IMMEDIATE");
        struct job *last = NULL;
        for (struct job *job = batch->first; job && !db->error; job = job->next) {
            job->type->write(job, db);
            last = job;
        }
        bool damage = db->error == SQLITE_CORRUPT;
        if (db_commit(db))
            return true;
        writer->saw_damage |= damage;
        if (!damage || !last || last->met_damage)
            return false;
        /* Try once more. A job that only loads then reports the damage without reading, so that the
         * rest of the batch can commit. */
        last->met_damage = true;
    }
}

/* The log starts over only at a moment when nobody reads from it, and readers that overlap leave
 * no such moment. So when it is long, new readers wait. The writer never does. */
static void checkpoint_if_due(struct writer *writer)
{
    struct exchange *exchange = writer->exchange;
    if (writer->wal_pages < WAL_PAGES_USUAL)
        return;
    uv_mutex_lock(&exchange->mutex);
    exchange->readers_paused = writer->wal_pages >= writer->wal_pages_max;
    bool paused = exchange->readers_paused;
    bool quiet = exchange->open_reads == 0;
    uv_mutex_unlock(&exchange->mutex);
    if (!quiet)
        return;

    int pages = 0;
    int copied = -1;
    sqlite3_wal_checkpoint_v2(writer->db->handle, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages, &copied);
    /* A checkpoint cannot finish while another process reads, as a backup does. */
    bool emptied = copied == pages;
    if (paused || emptied)
        writer->wal_pages_max = WAL_PAGES_HIGH + (emptied ? 0 : writer->wal_pages);
    writer->wal_pages = 0;

    uv_mutex_lock(&exchange->mutex);
    exchange->readers_paused = false;
    uv_mutex_unlock(&exchange->mutex);
    if (paused)
        uv_cond_broadcast(&exchange->for_readers);
}

/* Adds new writes to the batch. False when it is time to stop. */
static bool await_work(struct writer *writer, struct job_queue *batch)
{
    struct exchange *exchange = writer->exchange;
    uv_mutex_lock(&exchange->mutex);
    if (batch->first && !exchange->stopping)
        uv_cond_timedwait(&exchange->for_writer, &exchange->mutex, RETRY_DELAY_NS);
    while (!batch->first && !exchange->writes.first && !exchange->stopping &&
           !(exchange->readers_paused && exchange->open_reads == 0))
        uv_cond_wait(&exchange->for_writer, &exchange->mutex);
    job_queue_move(batch, &exchange->writes);
    bool stopping = exchange->stopping;
    uv_mutex_unlock(&exchange->mutex);
    return !stopping;
}

static void report(struct writer *writer, struct job_queue *batch, bool committed)
{
    struct exchange *exchange = writer->exchange;
    uv_mutex_lock(&exchange->mutex);
    STR_COPY(exchange->write_error, committed ? "" : writer->db->why);
    exchange->failures += !committed;
    exchange_return_and_unlock(exchange, committed ? batch : &(struct job_queue){0});
}

static void writer_main(void *argument)
{
    struct writer *writer = argument;
    db_script(writer->db, "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
                          "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 8388608");
    writer->syncing = true;
    writer->wal_pages_max = WAL_PAGES_HIGH;
    /* This replaces SQLite's own checkpoints, which would come before the batch is answered. */
    sqlite3_wal_hook(writer->db->handle, on_wal_commit, writer);

    struct job_queue batch = {0};
    while (await_work(writer, &batch)) {
        if (batch.first) {
            bool committed = commit(writer, &batch);
            /* The disk may be full. A checkpoint lets the next attempt reuse the log's space. */
            if (!committed && writer->wal_pages < WAL_PAGES_USUAL)
                writer->wal_pages = WAL_PAGES_USUAL;
            report(writer, &batch, committed);
        }
        checkpoint_if_due(writer);
    }
    uv_mutex_lock(&writer->exchange->mutex);
    job_queue_move(&writer->exchange->done, &batch);
    uv_mutex_unlock(&writer->exchange->mutex);
}

struct writer *writer_start(struct exchange *exchange, struct db *db)
{
    struct writer *writer = mem_alloc(1, sizeof *writer);
    writer->exchange = exchange;
    writer->db = db;
    if (uv_thread_create(&writer->thread, writer_main, writer) == 0)
        return writer;
    free(writer);
    return NULL;
}

bool writer_join(struct writer *writer)
{
    uv_thread_join(&writer->thread);
    bool saw_damage = writer->saw_damage;
    free(writer);
    return saw_damage;
}
