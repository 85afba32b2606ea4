/* Writing scores and stories. */
#include "server/store/scores/scores.h"

#include "server/store/database/compress.h"
#include "server/store/jobs/reader.h"
#include "server/store/scores/contest.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/replays.h"
#include "server/store/season.h"
#include "server/store/state.h"

void store_story_free(struct store_story *story)
{
    buf_free(&story->party);
    buf_free(&story->gear);
    buf_free(&story->milestones);
    buf_free(&story->messages);
    buf_free(&story->view);
}

struct rank_job {
    struct job job;
    int64_t account;
    struct score score;
    store_score_fn *done;
    void *context;
};

static void read_rank(struct job *base, struct store_reader *reader)
{
    struct score *score = &((struct rank_job *)base)->score;
    contest_rank(reader_begin(reader), score);
    /* 0 says that they are unknown, where 1 would announce a record. */
    if (reader_end(reader, (struct store_status){0}).code)
        score->rank = score->place = 0;
}

static void answer_rank(struct job *base, struct store *store)
{
    struct rank_job *job = (struct rank_job *)base;
    scheduler_write_sql(store->scheduler,
                        "UPDATE accounts SET over_rank = ?3 WHERE id = ?1 AND over_score = ?2",
                        job->account, job->score.id, job->score.rank);
    scheduler_write_sql(store->scheduler,
                        "UPDATE accounts SET over_place = ?3 WHERE id = ?1 AND over_score = ?2",
                        job->account, job->score.id, job->score.place);
    job->done(job->context, &job->score);
}

struct ending_job {
    struct job job;
    struct store_ending ending;
    struct compressible view;
    struct replay_quota quota;
    replay_losses losses;
    struct score stored;
    store_score_fn *done;
    void *context;
};

static int64_t insert_score(struct db *db, const struct store_ending *ending)
{
    const struct score *score = &ending->score;
    int added = DB_RUN(
        db,
        "INSERT INTO scores (run, character, player, daily_day, private, board, place, datetime,"
        " won, xp, kills, floor, killed_by, party_size, rules_version, kit, campaign, turns, level,"
        " cuts, last_floor, season)"
        " SELECT ?1, ?2, player, ifnull(runs.daily_day, 0), ifnull(private, 1), ?4, ?5, ?6, ?7, ?8,"
        " ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ifnull(runs.season, ?20)"
        " FROM accounts LEFT JOIN runs ON runs.id = ?1 WHERE accounts.id = ?3",
        db_int(ending->run), db_int(ending->character), db_int(ending->account),
        db_text(score->board), db_int(ranking_sort_key(score)), db_int(score->datetime),
        db_int(score->won), db_int(score->xp), db_int(score->kills), db_int(score->floor),
        db_text(score->killed_by), db_int(score->party_size), db_int(score->rules_version),
        db_text(score->kit), db_text(score->campaign), db_int(score->turns), db_int(score->level),
        db_int(score->cuts), db_int(score->last_floor), db_int(SEASON_CURRENT));
    ranking_add_to_total(db, score->board, added);
    return added ? sqlite3_last_insert_rowid(db->handle) : 0;
}

static void insert_story(struct db *db, struct ending_job *job, int64_t score)
{
    const struct store_story *story = &job->ending.story;
    DB_RUN(db,
           "INSERT INTO stories SELECT id, ?2, ?3, ?4, ?5, ?6 FROM scores"
           " WHERE id = ?1 AND NOT private",
           db_int(score), db_text(buf_text(&story->party)), db_text(buf_text(&story->gear)),
           db_text(buf_text(&story->milestones)), db_text(buf_text(&story->messages)),
           compress_value(&job->view, COMPRESS_SMALL));
}

static void end_character(struct db *db, const struct store_ending *ending, int64_t score)
{
    struct db_value run = db_int(ending->run);
    struct db_value account = db_int(ending->account);
    DB_RUN(db, "UPDATE characters SET ended = 1 WHERE run = ?1 AND account = ?2 AND id = ?3", run,
           account, db_int(ending->character));
    DB_RUN(db,
           "UPDATE accounts SET over_score = ?3, over_rank = 0, daily_finished = daily_finished OR"
           " EXISTS (SELECT 1 FROM runs WHERE runs.id = ?1 AND runs.daily_day > 0"
           " AND runs.daily_day = accounts.daily_day) WHERE id = ?2",
           run, account, db_int(score));
    DB_RUN(db, "DELETE FROM last_parties WHERE account = ?1", account);
    DB_RUN(db,
           "INSERT INTO last_parties SELECT ?2, account, run FROM characters"
           " WHERE run = ?1 AND account != ?2",
           run, account);
}

static void write_ending(struct job *base, struct db *db)
{
    struct ending_job *job = (struct ending_job *)base;
    job->losses.count = 0;
    int64_t score = DB_NUMBER(db, "SELECT id FROM scores WHERE run = ?1 AND character = ?2",
                              db_int(job->ending.run), db_int(job->ending.character));
    if (!score) {
        score = insert_score(db, &job->ending);
        insert_story(db, job, score);
        if (replays_attach(db, score))
            replays_trim(db, job->quota, &job->losses);
        end_character(db, &job->ending, score);
    }
    ranking_load(db, score, &job->stored);
}

static void answer_ending(struct job *base, struct store *store)
{
    static const struct job_type type = {.read = read_rank, .answer = answer_rank, .urgent = true};
    const struct ending_job *job = (struct ending_job *)base;
    replays_log_losses(job->quota, &job->losses);
    struct rank_job *next = job_create(&type, sizeof *next);
    next->account = job->ending.account;
    next->score = job->stored;
    next->done = job->done;
    next->context = job->context;
    scheduler_read(store->scheduler, &next->job);
}

static void release_ending(struct job *base)
{
    struct ending_job *job = (struct ending_job *)base;
    store_story_free(&job->ending.story);
    buf_free(&job->view.bytes);
    VEC_FREE(&job->losses);
}

void store_add_score(struct store *store, struct store_ending *ending, store_score_fn *done,
                     void *context)
{
    static const struct job_type type = {
        .write = write_ending, .answer = answer_ending, .release = release_ending, .synced = true};
    struct ending_job *job = job_create(&type, sizeof *job);
    job->view = compress_take(&ending->story.view);
    job->ending = *ending;
    ending->story = (struct store_story){0};
    job->quota = (struct replay_quota){store->options.replays_best, store->options.replays_latest};
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
