#include "server/store/upkeep/usage.h"

#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/state.h"

struct usage_job {
    struct job job;
    bool lists_runs;
    struct store_status status;
    struct store_usage usage;
    store_usage_fn *done;
    void *context;
};

/* 0 where its pages are damaged, since such a run is one that the host most needs listed. */
static int64_t measure_run(struct db *db, int64_t run)
{
    int64_t bytes =
        DB_NUMBER(db,
                  "SELECT (SELECT total(length(deflated)) FROM snapshots WHERE run = ?1)"
                  " + (SELECT total(length(entry)) FROM journal WHERE run = ?1)"
                  " + (SELECT total(length(deflated)) FROM input_chunks WHERE run = ?1)"
                  " + (SELECT total(length(lines)) FROM replay_pieces WHERE run = ?1)"
                  " + (SELECT total(length(deflated)) FROM replay_chunks WHERE run = ?1"
                  " AND character NOT IN (SELECT character FROM replays WHERE run = ?1))",
                  db_int(run));
    if (db_is_damaged(db))
        db_forget_error(db);
    return bytes;
}

static void load_members(struct db *db, struct store_kept_run *run)
{
    sqlite3_stmt *rows = DB_QUERY(db,
                                  "SELECT account, name FROM characters"
                                  " JOIN accounts ON accounts.id = account"
                                  " JOIN players ON players.id = player"
                                  " WHERE run = ?1 AND NOT ended ORDER BY characters.id",
                                  db_int(run->id));
    while (db_next(db, rows)) {
        struct store_run_member *member = VEC_PUSH(&run->members);
        member->account = sqlite3_column_int64(rows, 0);
        STR_COPY(member->name, db_column_text(rows, 1));
    }
}

static void read_runs(struct db *db, bool lists_runs, struct store_usage *usage)
{
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT id, campaign, board, floor, private,"
                     " (SELECT max(played) FROM progress WHERE run = runs.id) AS played,"
                     " set_aside IS NOT NULL, set_aside FROM runs"
                     " WHERE NOT finished OR set_aside IS NOT NULL ORDER BY played, id");
    while (db_next(db, rows)) {
        struct store_kept_run run = {.id = sqlite3_column_int64(rows, 0),
                                     .floor = sqlite3_column_int(rows, 3),
                                     .is_private = sqlite3_column_int(rows, 4),
                                     .played = sqlite3_column_int64(rows, 5),
                                     .is_set_aside = sqlite3_column_int(rows, 6)};
        run.bytes = measure_run(db, run.id);
        usage->run_count++;
        usage->run_bytes += run.bytes;
        if (!lists_runs)
            continue;
        STR_COPY(run.campaign, db_column_text(rows, 1));
        STR_COPY(run.board, db_column_text(rows, 2));
        STR_COPY(run.why, db_column_text(rows, 7));
        load_members(db, &run);
        *VEC_PUSH(&usage->runs) = run;
    }
}

static void read_usage(struct job *base, struct store_reader *reader)
{
    struct usage_job *job = (struct usage_job *)base;
    struct store_usage *usage = &job->usage;
    struct db *db = reader_begin(reader);
    read_runs(db, job->lists_runs, usage);
    usage->replay_count = DB_NUMBER(db, "SELECT count(*) FROM replays");
    usage->replay_bytes = DB_NUMBER(db, "SELECT sum(length(deflated)) FROM replays"
                                        " CROSS JOIN replay_chunks USING (run, character)");
    usage->database_bytes =
        DB_NUMBER(db, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    job->status = reader_end(reader, (struct store_status){0});
}

static void answer_usage(struct job *base, struct store *store)
{
    (void)store;
    const struct usage_job *job = (struct usage_job *)base;
    job->done(job->context, &job->status, &job->usage);
}

static void release_usage(struct job *base)
{
    struct store_usage *usage = &((struct usage_job *)base)->usage;
    VEC_EACH (struct store_kept_run, run, &usage->runs)
        VEC_FREE(&run->members);
    VEC_FREE(&usage->runs);
}

void store_query_usage(struct store *store, bool lists_runs, store_usage_fn *done, void *context)
{
    static const struct job_type type = {
        .read = read_usage, .answer = answer_usage, .release = release_usage, .urgent = true};
    struct usage_job *job = job_create(&type, sizeof *job);
    job->lists_runs = lists_runs;
    job->done = done;
    job->context = context;
    scheduler_read(store->scheduler, &job->job);
}

void store_delete_run_set_aside(struct store *store, int64_t run)
{
    scheduler_write_sql(store->scheduler,
                        "DELETE FROM runs WHERE id = ?1 AND set_aside IS NOT NULL", run, 0, 0);
}
