#include "server/store/league/board.h"

#include <inttypes.h>

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/daily.h"
#include "server/store/jobs/reader.h"
#include "server/store/scores/ranking.h"
#include "server/store/settings.h"
#include "server/store/state.h"

#define BOARD "league"
#define CURSOR_KEY "leagueCursor"
/* The second half lets the index scores_by_server serve it. */
#define OF_SERVER " WHERE server = ?1 AND server != ''"

/* Ada of one server is not Ada of another, nor any account here. */
static int64_t add_player(struct db *db, const char *name, const char *server)
{
    char *key = name_key(name);
    DB_RUN(db, "INSERT OR IGNORE INTO players (name, folded) VALUES (?1, ?2 || char(10) || ?3)",
           db_text(name), db_text(key), db_text(server));
    int64_t id = DB_NUMBER(db, "SELECT id FROM players WHERE folded = ?1 || char(10) || ?2",
                           db_text(key), db_text(server));
    free(key);
    return id;
}

static int64_t add_row(struct db *db, const struct score *score, const char *server)
{
    int day;
    if (!daily_read_date(score->day, &day))
        day = 0;
    int64_t player = add_player(db, score->player, server);
    int added = DB_RUN(
        db,
        "INSERT INTO scores (board, server, player, place, datetime, won, xp, kills, floor,"
        " last_floor, killed_by, party_size, rules_version, kit, campaign, turns, level, cuts,"
        " season, daily_day) VALUES ('" BOARD "', ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11,"
        " ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19)",
        db_text(server), db_int(player), db_int(ranking_sort_key(score)), db_int(score->datetime),
        db_int(score->won), db_int(score->xp), db_int(score->kills), db_int(score->floor),
        db_int(score->last_floor), db_text(score->killed_by), db_int(score->party_size),
        db_int(score->rules_version), db_text(score->kit), db_text(score->campaign),
        db_int(score->turns), db_int(score->level), db_int(score->cuts), db_int(score->season),
        db_int(day));
    int64_t id = sqlite3_last_insert_rowid(db->handle);
    ranking_add_to_total(db, BOARD, added);
    return id;
}

void board_rename_server(struct db *db, const char *name, const char *new_name)
{
    DB_RUN(db, "INSERT INTO league_changes (score) SELECT id FROM scores" OF_SERVER " ORDER BY id",
           db_text(name));
    DB_RUN(db,
           "UPDATE players SET folded = substr(folded, 1, instr(folded, char(10))) || ?2"
           " WHERE id IN (SELECT player FROM scores" OF_SERVER ")",
           db_text(name), db_text(new_name));
    DB_RUN(db, "UPDATE scores SET server = ?2" OF_SERVER, db_text(name), db_text(new_name));
}

struct count_job {
    struct job job;
    struct store_league_run run;
    enum store_count result;
    store_count_fn *done;
    void *context;
};

/* A seed of one run also gets the mark 0, which stands for every mark. That keeps out a copy which
 * claims to be a daily, and it cannot be used to keep others out of the league's own tower. */
static bool is_known(struct db *db, const struct store_league_run *run)
{
    static const char *const questions[] = {
        [STORE_SEED_OF_ONE_RUN] = "SELECT 1 FROM league_runs WHERE seed = ?1 AND ?2 != 0",
        [STORE_SEED_OF_A_DAY] = "SELECT 1 FROM league_runs WHERE seed = ?1 AND mark IN (0, ?2)",
        [STORE_SEED_OF_LEAGUE] = "SELECT 1 FROM league_runs WHERE seed = ?1 AND mark = ?2",
    };
    return DB_NUMBER(db, questions[run->seed_kind], db_int((int64_t)run->seed),
                     db_int((int64_t)run->mark));
}

static enum store_count count_run(struct db *db, const struct store_league_run *run)
{
    sqlite3_stmt *row = DB_QUERY(
        db, "SELECT name FROM league_members WHERE id = ?1 AND NOT removed", db_int(run->member));
    if (!db_next(db, row))
        return STORE_RUN_OF_NO_MEMBER;
    char server[NAME_BYTES];
    STR_COPY(server, db_column_text(row, 0));
    if (is_known(db, run))
        return STORE_RUN_KNOWN;

    static const char remember[] = "INSERT INTO league_runs VALUES (?1, ?2)";
    DB_RUN(db, remember, db_int((int64_t)run->seed), db_int((int64_t)run->mark));
    if (run->seed_kind == STORE_SEED_OF_ONE_RUN)
        DB_RUN(db, remember, db_int((int64_t)run->seed), db_int(0));
    VEC_EACH (const struct score, score, &run->scores) {
        int64_t id = add_row(db, score, server);
        DB_RUN(db, "INSERT INTO league_changes (score) VALUES (?1)", db_int(id));
    }
    return STORE_RUN_COUNTED;
}

static void write_count(struct job *base, struct db *db)
{
    struct count_job *job = (struct count_job *)base;
    job->result = count_run(db, &job->run);
}

static void answer_count(struct job *base, struct store *store)
{
    (void)store;
    const struct count_job *job = (struct count_job *)base;
    job->done(job->context, job->result);
}

static void release_count(struct job *job)
{
    VEC_FREE(&((struct count_job *)job)->run.scores);
}

void store_count_run(struct store *store, struct store_league_run *run, store_count_fn *done,
                     void *context)
{
    static const struct job_type type = {
        .write = write_count, .answer = answer_count, .release = release_count, .synced = true};
    struct count_job *job = job_create(&type, sizeof *job);
    job->run = *run;
    *run = (struct store_league_run){0};
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}

void store_changes_free(struct store_changes *changes)
{
    VEC_FREE(&changes->gone);
    VEC_FREE(&changes->rows);
}

struct changes_job {
    struct job job;
    struct store_changes changes;
    bool is_read;
    store_changes_fn *done;
    void *context;
};

static void read_changes(struct job *base, struct store_reader *reader)
{
    struct changes_job *job = (struct changes_job *)base;
    struct store_changes *changes = &job->changes;
    struct db *db = reader_begin(reader);
    changes->starts_over = !DB_NUMBER(db, "SELECT 1 FROM league_changes WHERE id = ?1 AND tag = ?2",
                                      db_int(changes->last.change), db_int(changes->last.tag));
    if (changes->starts_over)
        changes->last = (struct store_cursor){0};
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT id, tag, score FROM league_changes WHERE id > ?1 ORDER BY id LIMIT ?2",
                 db_int(changes->last.change), db_int(STORE_CHANGES_MAX));
    while (db_next(db, rows)) {
        changes->last =
            (struct store_cursor){sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1)};
        int64_t id = sqlite3_column_int64(rows, 2);
        struct score score;
        if (ranking_load(db, id, &score))
            *VEC_PUSH(&changes->rows) = score;
        else
            *VEC_PUSH(&changes->gone) = id;
    }
    changes->has_more = changes->rows.count + changes->gone.count == STORE_CHANGES_MAX;
    job->is_read = !reader_end(reader, (struct store_status){0}).code;
}

static void answer_changes(struct job *base, struct store *store)
{
    (void)store;
    const struct changes_job *job = (struct changes_job *)base;
    job->done(job->context, job->is_read ? &job->changes : NULL);
}

static void release_changes(struct job *job)
{
    store_changes_free(&((struct changes_job *)job)->changes);
}

void store_query_changes(struct store *store, struct store_cursor after, store_changes_fn *done,
                         void *context)
{
    static const struct job_type type = {
        .read = read_changes, .answer = answer_changes, .release = release_changes};
    struct changes_job *job = job_create(&type, sizeof *job);
    job->changes.last = after;
    job->done = done;
    job->context = context;
    scheduler_read(store->scheduler, &job->job);
}

struct store_cursor store_copy_cursor(const struct store *store)
{
    char *rest;
    int64_t change = strtoll(store_setting_text(store, CURSOR_KEY), &rest, 10);
    return (struct store_cursor){change, strtoll(rest, NULL, 10)};
}

static void drop_copy(struct db *db, int64_t original)
{
    DB_RUN(db,
           "DELETE FROM scores WHERE id = (SELECT score FROM league_copies WHERE original = ?1)",
           db_int(original));
}

static void write_copy(struct job *base, struct db *db)
{
    const struct store_changes *changes = &((struct changes_job *)base)->changes;
    if (changes->starts_over)
        DB_RUN(db, "DELETE FROM scores WHERE id IN (SELECT score FROM league_copies)");
    VEC_EACH (const int64_t, id, &changes->gone)
        drop_copy(db, *id);
    VEC_EACH (const struct score, row, &changes->rows) {
        drop_copy(db, row->id);
        int64_t copy = add_row(db, row, row->server);
        DB_RUN(db, "INSERT INTO league_copies VALUES (?1, ?2)", db_int(copy), db_int(row->id));
    }
}

void store_apply_changes(struct store *store, struct store_changes *changes)
{
    static const struct job_type type = {.write = write_copy, .release = release_changes};
    struct store_cursor cursor = store_copy_cursor(store);
    if (cursor.change == changes->last.change && cursor.tag == changes->last.tag)
        return;
    char text[LINE_BYTES];
    STR_FORMAT(text, "%" PRId64 " %" PRId64, changes->last.change, changes->last.tag);
    store_set_setting(store, CURSOR_KEY, text);
    struct changes_job *job = job_create(&type, sizeof *job);
    job->changes = *changes;
    *changes = (struct store_changes){0};
    scheduler_write(store->scheduler, &job->job);
}
