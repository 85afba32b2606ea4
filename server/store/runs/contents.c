/* The content that runs began with, stored once under its hash. */
#include "common/base/str.h"
#include "server/store/database/compress.h"
#include "server/store/runs/runs.h"
#include "server/store/state.h"

struct content_job {
    struct job job;
    char hash[STORE_HASH_BYTES];
    struct compressible bundle;
    bool found;
    store_content_fn *done;
    void *context;
};

static void write_put(struct job *base, struct db *db)
{
    struct content_job *job = (struct content_job *)base;
    if (!DB_NUMBER(db, "SELECT 1 FROM contents WHERE hash = ?1", db_text(job->hash)))
        DB_RUN(db, "INSERT INTO contents VALUES (?1, ?2)", db_text(job->hash),
               compress_value(&job->bundle, COMPRESS_FAST));
}

static void release(struct job *job)
{
    buf_free(&((struct content_job *)job)->bundle.bytes);
}

void store_put_content(struct store *store, const char *hash, struct buf *bundle)
{
    static const struct job_type type = {.write = write_put, .release = release};
    struct content_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->hash, hash);
    job->bundle = compress_take(bundle);
    scheduler_write(store->scheduler, &job->job);
}

static void write_load(struct job *base, struct db *db)
{
    struct content_job *job = (struct content_job *)base;
    release(base);
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT deflated FROM contents WHERE hash = ?1", db_text(job->hash));
    job->found =
        !base->met_damage && db_next(db, row) && decompress_column(row, 0, &job->bundle.bytes);
}

static void answer_load(struct job *base, struct store *store)
{
    (void)store;
    struct content_job *job = (struct content_job *)base;
    job->done(job->context, job->found ? &job->bundle.bytes : NULL);
}

void store_load_content(struct store *store, const char *hash, store_content_fn *done,
                        void *context)
{
    static const struct job_type type = {
        .write = write_load, .answer = answer_load, .release = release};
    struct content_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->hash, hash);
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
