/* The queries of read.h, asked from the loop and answered on a reader thread. */
#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/scores/read.h"
#include "server/store/state.h"

struct query_job {
    struct job job;
    struct store_status status;
    void *context;
};

static void queue(struct store *store, struct query_job *job, void *context)
{
    /* This is the answer if the readers are too busy to run the job. */
    job->status = reader_error("unavailable", "The server is busy. Try again in a moment.");
    job->context = context;
    scheduler_read(store->scheduler, &job->job);
}

struct scores_job {
    struct query_job base;
    struct score_query query;
    struct score_page page;
    store_scores_fn *done;
};

static void read_scores(struct job *base, struct store_reader *reader)
{
    struct scores_job *job = (struct scores_job *)base;
    job->base.status = store_read_scores(reader, &job->query, &job->page);
}

static void answer_scores(struct job *base, struct store *store)
{
    (void)store;
    const struct scores_job *job = (struct scores_job *)base;
    job->done(job->base.context, &job->base.status, &job->page, base->read_ns);
}

static void release_scores(struct job *job)
{
    score_page_free(&((struct scores_job *)job)->page);
}

void store_query_scores(struct store *store, const struct score_query *query, store_scores_fn *done,
                        void *context)
{
    static const struct job_type type = {
        .read = read_scores, .answer = answer_scores, .release = release_scores};
    struct scores_job *job = job_create(&type, sizeof *job);
    job->query = *query;
    job->done = done;
    queue(store, &job->base, context);
}

struct replay_job {
    struct query_job base;
    int64_t score;
    int number;
    struct store_replay_chunk chunk;
    store_replay_fn *done;
};

static void read_replay(struct job *base, struct store_reader *reader)
{
    struct replay_job *job = (struct replay_job *)base;
    job->base.status = store_read_replay(reader, job->score, job->number, &job->chunk);
}

static void answer_replay(struct job *base, struct store *store)
{
    (void)store;
    const struct replay_job *job = (struct replay_job *)base;
    job->done(job->base.context, &job->base.status, &job->chunk, base->read_ns);
}

static void release_replay(struct job *base)
{
    struct replay_job *job = (struct replay_job *)base;
    VEC_FREE(&job->chunk.floors);
    buf_free(&job->chunk.deflated);
}

void store_query_replay(struct store *store, int64_t score, int chunk, store_replay_fn *done,
                        void *context)
{
    static const struct job_type type = {
        .read = read_replay, .answer = answer_replay, .release = release_replay};
    struct replay_job *job = job_create(&type, sizeof *job);
    job->score = score;
    job->number = chunk;
    job->done = done;
    queue(store, &job->base, context);
}
