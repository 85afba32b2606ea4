#include "server/store/league/outbox.h"

#include <time.h>

#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/state.h"

#define FIRST_SCORE "(SELECT min(id) FROM scores WHERE scores.run = league_outbox.run)"

struct unsent_job {
    struct job job;
    int64_t run;
    int64_t score;
    struct store_status status;
    store_log_fn *use;
    store_unsent_fn *done;
    void *context;
};

static void find_unsent(struct job *base, struct db *db)
{
    struct unsent_job *job = (struct unsent_job *)base;
    sqlite3_stmt *row = DB_QUERY(db, "SELECT run, " FIRST_SCORE
                                     " FROM league_outbox WHERE NOT refused ORDER BY run LIMIT 1");
    bool found = db_next(db, row);
    job->run = found ? sqlite3_column_int64(row, 0) : 0;
    job->score = found ? sqlite3_column_int64(row, 1) : 0;
}

static void read_unsent(struct job *base, struct store_reader *reader)
{
    struct unsent_job *job = (struct unsent_job *)base;
    struct store_input_log log = {0};
    job->status = store_read_input_log(reader, job->score, &log);
    if (!job->status.code)
        job->use(job->context, &log);
    store_input_log_free(&log);
}

static void answer_unsent(struct job *base, struct store *store)
{
    (void)store;
    const struct unsent_job *job = (struct unsent_job *)base;
    job->done(job->context, job->run, &job->status);
}

static void pass_to_reader(struct job *base, struct store *store)
{
    static const struct job_type type = {
        .read = read_unsent, .answer = answer_unsent, .urgent = true};
    const struct unsent_job *job = (struct unsent_job *)base;
    if (!job->run) {
        answer_unsent(base, store);
        return;
    }
    struct unsent_job *next = job_create(&type, sizeof *next);
    struct job fresh = next->job;
    *next = *job;
    next->job = fresh;
    /* This is the answer if no reader can be started. */
    next->status.code = "unavailable";
    scheduler_read(store->scheduler, &next->job);
}

void store_next_unsent(struct store *store, store_log_fn *use, store_unsent_fn *done, void *context)
{
    static const struct job_type type = {.write = find_unsent, .answer = pass_to_reader};
    struct unsent_job *job = job_create(&type, sizeof *job);
    job->use = use;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}

struct refusal_job {
    struct job job;
    struct store_refusal refusal;
};

static void write_refusal(struct job *job, struct db *db)
{
    const struct store_refusal *refusal = &((struct refusal_job *)job)->refusal;
    DB_RUN(db, "UPDATE league_outbox SET refused = ?2, reason = ?3 WHERE run = ?1",
           db_int(refusal->run), db_int(refusal->when), db_text(refusal->reason));
}

void store_settle_unsent(struct store *store, int64_t run, const char *refusal)
{
    static const struct job_type type = {.write = write_refusal};
    if (!refusal) {
        scheduler_write_sql(store->scheduler, "DELETE FROM league_outbox WHERE run = ?1", run, 0,
                            0);
        return;
    }
    struct refusal_job *job = job_create(&type, sizeof *job);
    job->refusal = (struct store_refusal){.run = run, .when = time(NULL)};
    STR_COPY(job->refusal.reason, refusal);
    scheduler_write(store->scheduler, &job->job);
}

void store_retry_refused(struct store *store)
{
    scheduler_write_sql(store->scheduler, "UPDATE league_outbox SET refused = 0, reason = ''", 0, 0,
                        0);
}

struct outbox_job {
    struct job job;
    struct store_outbox outbox;
    store_outbox_fn *done;
    void *context;
};

static void release_outbox(struct job *job)
{
    VEC_FREE(&((struct outbox_job *)job)->outbox.latest);
}

static void describe_outbox(struct job *job, struct db *db)
{
    struct store_outbox *outbox = &((struct outbox_job *)job)->outbox;
    release_outbox(job);
    outbox->waiting = DB_NUMBER(db, "SELECT count(*) FROM league_outbox WHERE NOT refused");
    outbox->refused = DB_NUMBER(db, "SELECT count(*) FROM league_outbox WHERE refused");
    sqlite3_stmt *rows = DB_QUERY(db,
                                  "SELECT run, " FIRST_SCORE ", refused, reason FROM league_outbox"
                                  " WHERE refused ORDER BY refused DESC, run DESC LIMIT ?1",
                                  db_int(STORE_REFUSALS_LISTED));
    while (db_next(db, rows)) {
        struct store_refusal *refusal = VEC_PUSH(&outbox->latest);
        refusal->run = sqlite3_column_int64(rows, 0);
        refusal->score = sqlite3_column_int64(rows, 1);
        refusal->when = sqlite3_column_int64(rows, 2);
        STR_COPY(refusal->reason, db_column_text(rows, 3));
    }
}

static void answer_outbox(struct job *base, struct store *store)
{
    (void)store;
    const struct outbox_job *job = (struct outbox_job *)base;
    job->done(job->context, &job->outbox);
}

void store_describe_outbox(struct store *store, store_outbox_fn *done, void *context)
{
    static const struct job_type type = {
        .write = describe_outbox, .answer = answer_outbox, .release = release_outbox};
    struct outbox_job *job = job_create(&type, sizeof *job);
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}

struct opt_out_job {
    struct job job;
    int64_t account;
    bool opts_out;
    store_opt_out_fn *done;
    void *context;
};

static void write_opt_out(struct job *base, struct db *db)
{
    const struct opt_out_job *job = (struct opt_out_job *)base;
    DB_RUN(db,
           job->opts_out ? "REPLACE INTO league_opt_outs VALUES (?1)"
                         : "DELETE FROM league_opt_outs WHERE account = ?1",
           db_int(job->account));
}

void store_set_opt_out(struct store *store, int64_t account, bool opts_out)
{
    static const struct job_type type = {.write = write_opt_out, .synced = true};
    struct opt_out_job *job = job_create(&type, sizeof *job);
    job->account = account;
    job->opts_out = opts_out;
    scheduler_write(store->scheduler, &job->job);
}

static void find_opt_out(struct job *base, struct db *db)
{
    struct opt_out_job *job = (struct opt_out_job *)base;
    job->opts_out =
        DB_NUMBER(db, "SELECT 1 FROM league_opt_outs WHERE account = ?1", db_int(job->account));
}

static void answer_opt_out(struct job *base, struct store *store)
{
    (void)store;
    const struct opt_out_job *job = (struct opt_out_job *)base;
    job->done(job->context, job->opts_out);
}

void store_find_opt_out(struct store *store, int64_t account, store_opt_out_fn *done, void *context)
{
    static const struct job_type type = {.write = find_opt_out, .answer = answer_opt_out};
    struct opt_out_job *job = job_create(&type, sizeof *job);
    job->account = account;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
