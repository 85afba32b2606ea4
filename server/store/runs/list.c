/* The runs that an account can go back to. */
#include "common/base/str.h"
#include "server/store/runs/runs.h"
#include "server/store/state.h"

#define RUN_IS_OPEN "NOT finished AND set_aside IS NULL"

struct list_job {
    struct job job;
    int64_t account;
    struct store_run_list list;
    store_run_list_fn *done;
    void *context;
};

static void load_party(struct db *db, struct lobby_run *run)
{
    sqlite3_stmt *row =
        DB_QUERY(db,
                 "SELECT group_concat(name, ', '), count(*) FROM characters"
                 " JOIN accounts ON accounts.id = account"
                 " JOIN players ON players.id = player WHERE run = ?1 AND NOT ended",
                 db_int(run->run));
    if (!db_next(db, row))
        return;
    STR_COPY(run->players, db_column_text(row, 0));
    run->party_size = sqlite3_column_int(row, 1);
}

static void write_list(struct job *base, struct db *db)
{
    struct list_job *job = (struct list_job *)base;
    struct db_value account = db_int(job->account);
    job->list.unfinished.count = 0;
    sqlite3_stmt *rows = DB_QUERY(
        db,
        "SELECT run, campaign, mode, floor, daily_day > 0, private, cuts,"
        " ifnull(kit, ''), level, played"
        " FROM characters JOIN runs ON runs.id = run LEFT JOIN progress USING (run, account)"
        " WHERE account = ?1 AND ended = 0 AND " RUN_IS_OPEN " ORDER BY run DESC",
        account);
    while (db_next(db, rows)) {
        struct lobby_run *run = VEC_PUSH(&job->list.unfinished);
        run->run = sqlite3_column_int64(rows, 0);
        STR_COPY(run->campaign, db_column_text(rows, 1));
        STR_COPY(run->mode, db_column_text(rows, 2));
        run->floor = sqlite3_column_int(rows, 3);
        run->daily = sqlite3_column_int(rows, 4);
        run->is_private = sqlite3_column_int(rows, 5);
        run->cuts = sqlite3_column_int(rows, 6);
        STR_COPY(run->kit, db_column_text(rows, 7));
        run->level = sqlite3_column_int(rows, 8);
        run->played = sqlite3_column_int64(rows, 9);
        run->yours = true;
        load_party(db, run);
    }
    job->list.again = DB_NUMBER(db,
                                "SELECT max(runs.id) FROM last_parties"
                                " JOIN runs ON founder = friend AND runs.id > run"
                                " WHERE account = ?1 AND " RUN_IS_OPEN,
                                account);
}

static void answer_list(struct job *base, struct store *store)
{
    (void)store;
    struct list_job *job = (struct list_job *)base;
    job->done(job->context, &job->list);
}

static void release_list(struct job *job)
{
    VEC_FREE(&((struct list_job *)job)->list.unfinished);
}

void store_list_runs(struct store *store, int64_t account, store_run_list_fn *done, void *context)
{
    static const struct job_type type = {
        .write = write_list, .answer = answer_list, .release = release_list};
    struct list_job *job = job_create(&type, sizeof *job);
    job->account = account;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
