/* An import is a chain of small writes, each queued when the last has committed, so that the game's
 * writes get in between. Its rows carry a number that hides them from queries until the last step.
 */
#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/daily.h"
#include "server/store/names.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/titles.h"
#include "server/store/state.h"
#include "server/store/transfer/highscores.h"
#include "server/store/transfer/transfer.h"

enum { BATCH_ROWS = 250 };

enum stage { STAGE_CLEAN_UP, STAGE_INSERT, STAGE_PUBLISH, STAGE_DONE };

struct progress {
    enum stage stage;
    size_t offset; /* In the rows. */
    struct store_import_report report;
};

struct import_job {
    struct job job;
    struct buf rows;
    char player[NAME_BYTES]; /* Or "", for those that the rows name. */
    struct progress before;  /* Where this step starts, however often it is tried. */
    struct progress after;
    store_import_fn *done;
    void *context;
};

/* Removes what an interrupted import had staged. */
static void delete_staged(struct db *db, struct progress *progress)
{
    if (DB_RUN(db,
               "DELETE FROM scores WHERE id IN (SELECT id FROM scores INDEXED BY scores_by_import"
               " WHERE " RANKING_STAGED " LIMIT ?1)",
               db_int(BATCH_ROWS)) < BATCH_ROWS)
        progress->stage = STAGE_INSERT;
}

/* How many scores on the board this row could be. A row that names nobody could be anybody's, and
 * one from a table could be of any second of its minute. */
static int64_t count_likenesses(struct db *db, const struct import_row *row, const char *name)
{
    const struct score *score = &row->score;
    return DB_NUMBER(
        db,
        "SELECT count(*) FROM (SELECT 1 FROM scores INDEXED BY scores_imported WHERE import > 0"
        " AND place = ?1 AND datetime BETWEEN ?2 - ?2 % 60 AND ?2 + 59 * ?5 AND floor = ?3"
        " AND (datetime = ?2 OR ?5 OR to_the_minute)"
        " AND (killed_by = ?4 OR (won AND (?5 OR to_the_minute)))"
        " AND (?6 = '' OR imported_as IN ('', ?6)"
        " OR player = (SELECT id FROM players WHERE folded = ?6)) LIMIT ?7 + 1)",
        db_int(ranking_sort_key(score)), db_int(score->datetime), db_int(score->floor),
        db_text(score->killed_by), db_int(row->to_the_minute), db_text(name), db_int(row->twins));
}

static bool insert_row(struct db *db, const struct import_row *row, const char *owner)
{
    const struct score *score = &row->score;
    char *name = name_key(score->player);
    bool is_new = count_likenesses(db, row, name) <= row->twins;
    if (is_new) {
        int day = 0;
        daily_read_date(score->day, &day);
        char campaign[NAME_BYTES]; /* A table has its title. */
        titles_find(db, TITLE_CAMPAIGN, score->campaign, campaign);
        const char *player = *owner ? owner : *score->player ? score->player : STORE_IMPORT_NOBODY;
        DB_RUN(db,
               "INSERT INTO scores (board, import, player, place, datetime, won, xp, kills, floor,"
               " killed_by, season, cuts, party_size, rules_version, turns, level, last_floor, kit,"
               " campaign, daily_day, imported_as, to_the_minute) VALUES ('imported',"
               " (SELECT imports + 1 FROM counters), ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10,"
               " max(?11, 1), ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20)",
               db_int(names_add_player(db, player)), db_int(ranking_sort_key(score)),
               db_int(score->datetime), db_int(score->won), db_int(score->xp), db_int(score->kills),
               db_int(score->floor), db_text(score->killed_by), db_int(score->season),
               db_int(score->cuts), db_int(score->party_size), db_int(score->rules_version),
               db_int(score->turns), db_int(score->level), db_int(score->last_floor),
               db_text(score->kit), db_text(campaign), db_int(day), db_text(name),
               db_int(row->to_the_minute));
    }
    free(name);
    return is_new;
}

static void insert(struct db *db, const struct import_job *job, struct progress *progress)
{
    const char *rows = buf_text(&job->rows);
    const char *next = rows + progress->offset;
    for (int i = 0; i < BATCH_ROWS && *next; i++) {
        struct import_row row;
        if (!highscores_next_row(&next, &row)) {
            *progress = (struct progress){.stage = STAGE_DONE,
                                          .report.failure = "the rows arrived damaged"};
            return;
        }
        if (insert_row(db, &row, job->player))
            progress->report.added++;
        else
            progress->report.known++;
    }
    progress->offset = (size_t)(next - rows);
    if (!*next)
        progress->stage = STAGE_PUBLISH;
}

static void write_step(struct job *base, struct db *db)
{
    struct import_job *job = (struct import_job *)base;
    job->after = job->before;
    if (job->before.stage == STAGE_CLEAN_UP) {
        delete_staged(db, &job->after);
    } else if (job->before.stage == STAGE_INSERT) {
        insert(db, job, &job->after);
    } else if (job->before.stage == STAGE_PUBLISH) {
        DB_RUN(db, "UPDATE counters SET imports = imports + 1");
        ranking_add_to_total(db, "imported", job->after.report.added);
        job->after.stage = STAGE_DONE;
    }
}

static void release_step(struct job *job)
{
    buf_free(&((struct import_job *)job)->rows);
}

static void answer_step(struct job *base, struct store *store);

static const struct job_type staging = {
    .write = write_step, .answer = answer_step, .release = release_step};
static const struct job_type publishing = {
    .write = write_step, .answer = answer_step, .release = release_step, .synced = true};

static void answer_step(struct job *base, struct store *store)
{
    struct import_job *job = (struct import_job *)base;
    if (job->after.stage == STAGE_DONE) {
        /* An import that was refused because of another must not clear that one's flag. */
        if (job->before.stage != STAGE_DONE)
            store->importing = false;
        job->done(job->context, &job->after.report);
        return;
    }
    struct import_job *next = mem_clone(job, sizeof *job);
    job->rows = (struct buf){0};
    next->job = (struct job){.type = job->after.stage == STAGE_PUBLISH ? &publishing : &staging};
    next->before = job->after;
    scheduler_write(store->scheduler, &next->job);
}

void store_import(struct store *store, struct buf *rows, const char *player, store_import_fn *done,
                  void *context)
{
    struct import_job *job = job_create(&staging, sizeof *job);
    job->rows = *rows;
    *rows = (struct buf){0};
    STR_COPY(job->player, player ? player : "");
    job->done = done;
    job->context = context;
    if (store->importing)
        job->before = (struct progress){
            .stage = STAGE_DONE,
            .report.failure = "another import is under way; try again when it has finished"};
    store->importing = true;
    scheduler_write(store->scheduler, &job->job);
}

static void keep_report(void *context, const struct store_import_report *report)
{
    *(struct store_import_report *)context = *report;
}

bool store_import_stopped(const char *folder, struct buf *rows, const char *player,
                          struct store_import_report *report, struct failure *failure)
{
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    if (error)
        return FAIL(failure, "cannot start: %s", uv_strerror(error));
    *report = (struct store_import_report){0};
    struct store *store = store_open(&loop, &(struct store_options){.folder = folder}, failure);
    bool done = store != NULL;
    if (store) {
        store_import(store, rows, player, keep_report, report);
        done = store_flush(store, failure);
        /* Closing tries the writes once more, and may yet finish the import. */
        done |= store_close(store);
    }
    buf_free(rows);
    uv_run(&loop, UV_RUN_NOWAIT);
    uv_loop_close(&loop);
    return done && (!report->failure || FAIL(failure, "%s", report->failure));
}
