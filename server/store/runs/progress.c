#include "server/store/runs/progress.h"

#include "common/base/str.h"
#include "server/store/state.h"

struct progress_job {
    struct job job;
    struct store_progress progress;
};

static void write_progress(struct job *job, struct db *db)
{
    const struct store_progress *progress = &((struct progress_job *)job)->progress;
    DB_RUN(db,
           "INSERT INTO progress (run, account, kit, level, played)"
           " SELECT id, ?2, ?3, ?4, ?5 FROM runs WHERE id = ?1"
           " ON CONFLICT DO UPDATE SET kit = ?3, level = ?4, played = max(played, ?5)",
           db_int(progress->run), db_int(progress->account), db_text(progress->kit),
           db_int(progress->level), db_int(progress->played));
}

void store_put_progress(struct store *store, const struct store_progress *progress)
{
    static const struct job_type type = {.write = write_progress};
    struct progress_job *job = job_create(&type, sizeof *job);
    job->progress = *progress;
    scheduler_write(store->scheduler, &job->job);
}

struct messages_job {
    struct job job;
    int64_t run;
    int64_t account;
    char lines[];
};

static void write_messages(struct job *base, struct db *db)
{
    const struct messages_job *job = (struct messages_job *)base;
    DB_RUN(db, "UPDATE progress SET messages = ?3 WHERE run = ?1 AND account = ?2",
           db_int(job->run), db_int(job->account), db_text(job->lines));
}

void store_put_messages(struct store *store, int64_t run, int64_t account, const char *lines)
{
    static const struct job_type type = {.write = write_messages};
    size_t size = strlen(lines) + 1;
    struct messages_job *job = job_create(&type, sizeof *job + size);
    job->run = run;
    job->account = account;
    memcpy(job->lines, lines, size);
    scheduler_write(store->scheduler, &job->job);
}

struct career_job {
    struct job job;
    int64_t account;
    char campaign[NAME_BYTES];
    struct store_career career;
    store_career_fn *done;
    void *context;
};

static void write_career(struct job *base, struct db *db)
{
    struct career_job *job = (struct career_job *)base;
    sqlite3_stmt *row = DB_QUERY(
        db,
        "SELECT EXISTS (SELECT 1 FROM scores WHERE player = accounts.player),"
        " (SELECT max(cuts) + 1 FROM scores WHERE player = accounts.player AND campaign = ?2"
        " AND won) FROM accounts WHERE id = ?1",
        db_int(job->account), db_text(job->campaign));
    if (db_next(db, row))
        job->career = (struct store_career){.has_scored = sqlite3_column_int(row, 0),
                                            .cuts_open = sqlite3_column_int(row, 1)};
}

static void answer_career(struct job *base, struct store *store)
{
    (void)store;
    struct career_job *job = (struct career_job *)base;
    job->done(job->context, job->career);
}

void store_find_career(struct store *store, int64_t account, const char *campaign,
                       store_career_fn *done, void *context)
{
    static const struct job_type type = {.write = write_career, .answer = answer_career};
    struct career_job *job = job_create(&type, sizeof *job);
    job->account = account;
    STR_COPY(job->campaign, campaign);
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
