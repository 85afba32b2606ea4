/* Deleting scores and replays at the host's word. */
#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/replays.h"
#include "server/store/scores/scores.h"
#include "server/store/state.h"

struct removal_job {
    struct job job;
    int64_t score;
    char player[NAME_BYTES];
    char member[NAME_BYTES];
    struct replay_quota quota;
    replay_losses losses;
    int64_t count;
    store_removed_fn *done;
    void *context;
};

static void write_one(struct job *base, struct db *db)
{
    struct removal_job *job = (struct removal_job *)base;
    job->count =
        DB_RUN(db, "DELETE FROM scores WHERE id = ?1 AND " RANKING_PUBLISHED, db_int(job->score));
}

/* A league has a player of each name for each member, and its own server's key is empty. */
static void write_players(struct job *base, struct db *db)
{
    struct removal_job *job = (struct removal_job *)base;
    char *player = name_key(job->player);
    char *member = name_key(job->member);
    job->count = DB_RUN(db,
                        "DELETE FROM scores WHERE " RANKING_PUBLISHED " AND player IN"
                        " (SELECT id FROM players WHERE folded IN (SELECT ?1 WHERE ?2 = ''"
                        " UNION SELECT ?1 || char(10) || name FROM league_members"
                        " WHERE iif(?2 = '', length(key_hash) = 0, folded = ?2)))",
                        db_text(player), db_text(member));
    free(member);
    free(player);
}

static void write_trim(struct job *base, struct db *db)
{
    struct removal_job *job = (struct removal_job *)base;
    job->losses.count = 0;
    replays_trim(db, job->quota, &job->losses);
    job->count = (int64_t)job->losses.count;
}

static void answer(struct job *base, struct store *store)
{
    (void)store;
    const struct removal_job *job = (struct removal_job *)base;
    replays_log_losses(job->quota, &job->losses);
    job->done(job->context, job->count);
}

static void release(struct job *job)
{
    VEC_FREE(&((struct removal_job *)job)->losses);
}

/* The writer sees the job only at the next turn of the loop, so the caller may go on filling it. */
static struct removal_job *queue(struct store *store, const struct job_type *type,
                                 store_removed_fn *done, void *context)
{
    struct removal_job *job = job_create(type, sizeof *job);
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
    return job;
}

void store_remove_score(struct store *store, int64_t id, store_removed_fn *done, void *context)
{
    static const struct job_type type = {.write = write_one, .answer = answer, .synced = true};
    queue(store, &type, done, context)->score = id;
}

void store_remove_scores_of(struct store *store, const char *player, const char *member,
                            store_removed_fn *done, void *context)
{
    static const struct job_type type = {.write = write_players, .answer = answer, .synced = true};
    struct removal_job *job = queue(store, &type, done, context);
    STR_COPY(job->player, player);
    STR_COPY(job->member, member);
}

void store_trim_replays(struct store *store, store_removed_fn *done, void *context)
{
    static const struct job_type type = {
        .write = write_trim, .answer = answer, .release = release, .synced = true};
    queue(store, &type, done, context)->quota =
        (struct replay_quota){store->options.replays_best, store->options.replays_latest};
}
