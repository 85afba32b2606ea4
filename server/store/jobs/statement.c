#include "server/store/internal.h"

struct statement_job {
    struct job job;
    const char *sql;
    struct db_value values[4];
};

static void write_statement(struct job *base, struct db *db)
{
    const struct statement_job *job = (struct statement_job *)base;
    db_finish(db, db_query(db, job->sql, job->values));
}

void store_queue_statement(struct store *store, const char *sql, int64_t first, int64_t second,
                           int64_t third)
{
    static const struct job_type type = {.write = write_statement};
    struct statement_job *job = job_create(&type, sizeof *job);
    job->sql = sql;
    job->values[0] = db_int(first);
    job->values[1] = db_int(second);
    job->values[2] = db_int(third);
    store_queue_write(store, &job->job);
}
