#include "server/store/upkeep/notices.h"

#include "common/base/str.h"
#include "server/store/state.h"

struct notice {
    int64_t id;
    char text[LINE_BYTES];
};

struct notice_job {
    struct job job;
    int64_t account;
    char text[LINE_BYTES];
    VEC(struct notice) waiting;
    store_notice_fn *tell;
    void *context;
};

static void write_notice(struct job *base, struct db *db)
{
    const struct notice_job *job = (struct notice_job *)base;
    DB_RUN(db, "INSERT INTO notices (account, text) VALUES (?1, ?2)", db_int(job->account),
           db_text(job->text));
}

void store_add_notice(struct store *store, int64_t account, const char *text)
{
    static const struct job_type type = {.write = write_notice};
    struct notice_job *job = job_create(&type, sizeof *job);
    job->account = account;
    STR_COPY(job->text, text);
    scheduler_write(store->scheduler, &job->job);
}

static void find_waiting(struct job *base, struct db *db)
{
    struct notice_job *job = (struct notice_job *)base;
    job->waiting.count = 0;
    sqlite3_stmt *rows = DB_QUERY(db, "SELECT id, text FROM notices WHERE account = ?1 ORDER BY id",
                                  db_int(job->account));
    while (db_next(db, rows)) {
        struct notice *notice = VEC_PUSH(&job->waiting);
        notice->id = sqlite3_column_int64(rows, 0);
        STR_COPY(notice->text, db_column_text(rows, 1));
    }
}

static void deliver(struct job *base, struct store *store)
{
    const struct notice_job *job = (struct notice_job *)base;
    VEC_EACH (const struct notice, notice, &job->waiting)
        if (job->tell(job->context, job->account, notice->text))
            scheduler_write_sql(store->scheduler, "DELETE FROM notices WHERE id = ?1", notice->id,
                                0, 0);
}

static void release(struct job *job)
{
    VEC_FREE(&((struct notice_job *)job)->waiting);
}

void store_deliver_notices(struct store *store, int64_t account, store_notice_fn *tell,
                           void *context)
{
    static const struct job_type type = {
        .write = find_waiting, .answer = deliver, .release = release};
    struct notice_job *job = job_create(&type, sizeof *job);
    job->account = account;
    job->tell = tell;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
