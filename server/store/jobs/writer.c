/* The one thread that writes. It commits whatever has gathered while it was busy as one batch. */
#include "common/base/str.h"
#include "server/store/internal.h"

enum {
    RETRY_DELAY_NS = 250 * 1000 * 1000,
    /* Of 4 KiB. The log is folded into the file at the first, and should never pass the second. */
    WAL_PAGES_USUAL = 1000,
    WAL_PAGES_HIGH = 4000,
};

static int on_wal_commit(void *context, sqlite3 *handle, const char *name, int pages)
{
    (void)handle, (void)name;
    ((struct store *)context)->wal_pages = pages;
    return SQLITE_OK;
}

static void choose_syncing(struct store *store, const struct job_queue *batch)
{
    bool syncing = false;
    for (const struct job *job = batch->first; job; job = job->next)
        syncing |= job->type->synced;
    if (syncing == store->syncing)
        return;
    /* SQLite applies this pragma as it prepares it, so it cannot be kept prepared. */
    db_script(&store->db, syncing ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    if (!store->db.error)
        store->syncing = syncing;
}

static bool commit(struct store *store, const struct job_queue *batch)
{
    struct db *db = &store->db;
    for (;;) {
        db_forget_error(db);
        choose_syncing(store, batch);
        DB_RUN(db, "BEGIN IMMEDIATE");
        struct job *last = NULL;
        for (struct job *job = batch->first; job && !db->error; job = job->next) {
            job->type->write(job, db);
            last = job;
        }
        bool damage = db->error == SQLITE_CORRUPT;
        if (db_commit(db))
            return true;
        store->saw_damage |= damage;
        if (!damage || !last || last->met_damage)
            return false;
        /* A job that only loads can answer that its rows are damaged, and let the others by. */
        last->met_damage = true;
    }
}

/* The log starts over only at a moment when nobody reads from it, and readers that overlap leave
 * no such moment. So when it is long, new readers wait. The writer never does. */
static void checkpoint_if_due(struct store *store)
{
    struct exchange *exchange = &store->exchange;
    if (store->wal_pages < WAL_PAGES_USUAL)
        return;
    uv_mutex_lock(&exchange->mutex);
    exchange->readers_paused = store->wal_pages >= store->wal_pages_max;
    bool held = exchange->readers_paused;
    bool quiet = exchange->open_reads == 0;
    uv_mutex_unlock(&exchange->mutex);
    if (!quiet)
        return;

    int pages = 0;
    int copied = -1;
    sqlite3_wal_checkpoint_v2(store->db.handle, NULL, SQLITE_CHECKPOINT_PASSIVE, &pages, &copied);
    /* It falls short while another process reads, as a backup does. */
    bool emptied = copied == pages;
    if (held || emptied)
        store->wal_pages_max = WAL_PAGES_HIGH + (emptied ? 0 : store->wal_pages);
    store->wal_pages = 0;

    uv_mutex_lock(&exchange->mutex);
    exchange->readers_paused = false;
    uv_mutex_unlock(&exchange->mutex);
    if (held)
        uv_cond_broadcast(&exchange->for_readers);
}

/* Adds new writes to the batch. False when it is time to stop. */
static bool await_work(struct store *store, struct job_queue *batch)
{
    struct exchange *exchange = &store->exchange;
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

static void report(struct store *store, struct job_queue *batch, bool committed)
{
    struct exchange *exchange = &store->exchange;
    uv_mutex_lock(&exchange->mutex);
    STR_COPY(exchange->write_error, committed ? "" : store->db.why);
    exchange->failures += !committed;
    store_hand_back(store, committed ? batch : &(struct job_queue){0});
}

void writer_main(void *argument)
{
    struct store *store = argument;
    db_script(&store->db, "PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;"
                          "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 8388608");
    store->syncing = true;
    store->wal_pages_max = WAL_PAGES_HIGH;
    /* This replaces SQLite's own checkpoints, which would come before the batch is answered. */
    sqlite3_wal_hook(store->db.handle, on_wal_commit, store);

    struct job_queue batch = {0};
    while (await_work(store, &batch)) {
        if (batch.first) {
            bool committed = commit(store, &batch);
            /* On a full disk, the room that the log already has may be all there is. */
            if (!committed && store->wal_pages < WAL_PAGES_USUAL)
                store->wal_pages = WAL_PAGES_USUAL;
            report(store, &batch, committed);
        }
        checkpoint_if_due(store);
    }
    uv_mutex_lock(&store->exchange.mutex);
    job_queue_move(&store->exchange.done, &batch);
    uv_mutex_unlock(&store->exchange.mutex);
}
