/* Reading a run back, setting aside one that cannot be, and bringing that back once it can. */
#include <inttypes.h>

#include "common/base/str.h"
#include "common/os/log.h"
#include "server/store/database/compress.h"
#include "server/store/runs/runs.h"
#include "server/store/state.h"

static void set_aside(struct db *db, int64_t run, const char *why)
{
    DB_RUN(db, "UPDATE runs SET set_aside = ?2 WHERE id = ?1", db_int(run), db_text(why));
    DB_RUN(db, "UPDATE accounts SET last_run = 0 WHERE last_run = ?1", db_int(run));
}

static void log_set_aside(int64_t run, const char *why)
{
    log_warning("run %" PRId64 " is set aside, and stays in the database: %s", run, why);
}

struct aside_job {
    struct job job;
    int64_t run;
    char why[LINE_BYTES];
};

static void write_aside(struct job *base, struct db *db)
{
    const struct aside_job *job = (struct aside_job *)base;
    set_aside(db, job->run, job->why);
}

void store_set_run_aside(struct store *store, int64_t run, const char *why)
{
    static const struct job_type type = {.write = write_aside};
    struct aside_job *job = job_create(&type, sizeof *job);
    job->run = run;
    STR_COPY(job->why, why);
    log_set_aside(run, why);
    scheduler_write(store->scheduler, &job->job);
}

void store_bring_run_back(struct store *store, int64_t run)
{
    scheduler_write_sql(store->scheduler, "UPDATE runs SET set_aside = NULL WHERE id = ?1", run, 0,
                        0);
}

void store_restore_last_run(struct store *store, int64_t account, int64_t run)
{
    scheduler_write_sql(
        store->scheduler,
        "UPDATE accounts SET last_run = ?2 WHERE id = ?1 AND last_run = 0 AND NOT released",
        account, run, 0);
}

struct load_job {
    struct job job;
    int64_t run; /* Or, for one that is set aside, the id to look past. */
    bool is_set_aside;
    struct store_loaded_run loaded;
    int64_t last_position;
    const char *damage;
    store_run_fn *done;
    void *context;
};

static bool load_row(struct db *db, bool is_set_aside, struct store_run *run)
{
    sqlite3_stmt *row =
        DB_QUERY(db,
                 "SELECT campaign, content, mode, board, daily_day, private, founder, cuts"
                 " FROM runs WHERE id = ?1 AND (set_aside IS NOT NULL) = ?2",
                 db_int(run->id), db_int(is_set_aside));
    if (!db_next(db, row))
        return false;
    STR_COPY(run->campaign, db_column_text(row, 0));
    STR_COPY(run->content_hash, db_column_text(row, 1));
    STR_COPY(run->mode, db_column_text(row, 2));
    STR_COPY(run->board, db_column_text(row, 3));
    run->daily_day = sqlite3_column_int(row, 4);
    run->is_private = sqlite3_column_int(row, 5);
    run->founder = sqlite3_column_int64(row, 6);
    run->cuts = sqlite3_column_int(row, 7);
    return true;
}

static void load_lists(struct db *db, struct load_job *job)
{
    struct store_loaded_run *loaded = &job->loaded;
    struct db_value run = db_int(loaded->run.id);
    sqlite3_stmt *rows = DB_QUERY(
        db, "SELECT account, id, board, ended, rewound FROM characters WHERE run = ?1", run);
    while (db_next(db, rows)) {
        struct store_character *character = VEC_PUSH(&loaded->characters);
        character->account = sqlite3_column_int64(rows, 0);
        character->id = sqlite3_column_int(rows, 1);
        STR_COPY(character->board, db_column_text(rows, 2));
        character->ended = sqlite3_column_int(rows, 3);
        character->rewound = sqlite3_column_int(rows, 4);
    }
    rows = DB_QUERY(db, "SELECT account, messages FROM progress WHERE run = ?1", run);
    while (db_next(db, rows)) {
        struct store_messages *messages = VEC_PUSH(&loaded->messages);
        messages->account = sqlite3_column_int64(rows, 0);
        db_column_bytes(rows, 1, &messages->lines);
    }
    rows = DB_QUERY(db, "SELECT account FROM admissions WHERE run = ?1", run);
    while (db_next(db, rows))
        *VEC_PUSH(&loaded->admitted) = sqlite3_column_int64(rows, 0);
    rows = DB_QUERY(db, "SELECT position, entry FROM journal WHERE run = ?1 ORDER BY 1", run);
    while (db_next(db, rows)) {
        job->last_position = sqlite3_column_int64(rows, 0);
        db_column_bytes(rows, 1, VEC_PUSH(&loaded->journal));
    }
}

/* Returns what is damaged, or null. */
static const char *load_state(struct db *db, struct load_job *job)
{
    if (job->job.met_damage)
        return "the database is damaged where it is stored";
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT deflated FROM snapshots WHERE run = ?1", db_int(job->loaded.run.id));
    if (!db_next(db, row))
        return "its snapshot is missing";
    if (!decompress_column(row, 0, &job->loaded.snapshot))
        return "its snapshot is damaged";
    load_lists(db, job);
    return NULL;
}

static void write_load(struct job *base, struct db *db)
{
    struct load_job *job = (struct load_job *)base;
    struct store_loaded_run *loaded = &job->loaded;
    store_loaded_run_free(loaded);
    loaded->run.id = job->run;
    if (job->is_set_aside)
        loaded->run.id =
            DB_NUMBER(db, "SELECT min(id) FROM runs WHERE id > ?1 AND set_aside IS NOT NULL",
                      db_int(job->run));
    loaded->state = STORE_RUN_MISSING;
    if (!load_row(db, job->is_set_aside, &loaded->run))
        return;
    job->damage = load_state(db, job);
    loaded->state = job->damage ? STORE_RUN_DAMAGED : STORE_RUN_LOADED;
    if (job->damage)
        set_aside(db, loaded->run.id, job->damage);
}

static void answer_load(struct job *base, struct store *store)
{
    struct load_job *job = (struct load_job *)base;
    if (job->damage)
        log_set_aside(job->loaded.run.id, job->damage);
    if (store->journal_position < job->last_position)
        store->journal_position = job->last_position;
    job->done(job->context, &job->loaded);
}

static void release_load(struct job *job)
{
    store_loaded_run_free(&((struct load_job *)job)->loaded);
}

static void queue_load(struct store *store, int64_t run, bool is_set_aside, store_run_fn *done,
                       void *context)
{
    static const struct job_type type = {
        .write = write_load, .answer = answer_load, .release = release_load};
    struct load_job *job = job_create(&type, sizeof *job);
    job->run = run;
    job->is_set_aside = is_set_aside;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}

void store_load_run(struct store *store, int64_t run, store_run_fn *done, void *context)
{
    queue_load(store, run, false, done, context);
}

void store_load_run_set_aside(struct store *store, int64_t after, store_run_fn *done, void *context)
{
    queue_load(store, after, true, done, context);
}

void store_loaded_run_free(struct store_loaded_run *loaded)
{
    VEC_FREE(&loaded->characters);
    VEC_EACH (struct store_messages, messages, &loaded->messages)
        buf_free(&messages->lines);
    VEC_FREE(&loaded->messages);
    VEC_FREE(&loaded->admitted);
    buf_free(&loaded->snapshot);
    VEC_EACH (struct buf, entry, &loaded->journal)
        buf_free(entry);
    VEC_FREE(&loaded->journal);
}
