#include "tests/store/archive.h"

#include <check.h>
#include <sqlite3.h>
#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/daily.h"
#include "tests/support/scratch.h"

static void on_write_error(void *context, const char *why)
{
    struct archive *archive = context;
    archive->write_errors += why != NULL;
    archive->recoveries += why == NULL;
}

struct archive *archive_create(void)
{
    struct archive *archive = mem_alloc(1, sizeof *archive);
    archive->folder = scratch_make();
    STR_FORMAT(archive->database, "%s/" STORE_FILE_NAME, archive->folder);
    ck_assert_int_eq(uv_loop_init(&archive->loop), 0);
    archive->options = (struct store_options){.folder = archive->folder,
                                              .replays_best = STORE_REPLAYS_BEST_DEFAULT,
                                              .replays_latest = STORE_REPLAYS_LATEST_DEFAULT,
                                              .context = archive,
                                              .on_write_error = on_write_error};
    archive_reopen(archive);
    return archive;
}

void archive_destroy(struct archive *archive)
{
    archive_close(archive);
    ck_assert_int_eq(uv_loop_close(&archive->loop), 0);
    scratch_remove(archive->folder);
    free(archive);
}

bool archive_open(struct archive *archive, struct failure *failure)
{
    archive->store = store_open(&archive->loop, &archive->options, failure);
    if (archive->store)
        archive->reader = store_reader_open(archive->store);
    return archive->store;
}

void archive_close(struct archive *archive)
{
    if (archive->store) {
        store_reader_close(archive->reader);
        ck_assert(store_close(archive->store));
    }
    archive->store = NULL;
    uv_run(&archive->loop, UV_RUN_DEFAULT);
}

void archive_reopen(struct archive *archive)
{
    struct failure failure = {0};
    archive_close(archive);
    ck_assert_msg(archive_open(archive, &failure), "%s", failure.text);
}

void archive_flush(struct archive *archive)
{
    struct failure failure = {0};
    ck_assert_msg(store_flush(archive->store, &failure), "%s", failure.text);
}

void archive_copy(struct archive *to, const struct archive *from)
{
    archive_close(to);
    static const char *const endings[] = {"", "-wal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char source[LINE_BYTES];
        char target[LINE_BYTES];
        STR_FORMAT(source, "%s%s", from->database, endings[i]);
        STR_FORMAT(target, "%s%s", to->database, endings[i]);
        uv_fs_t request;
        ck_assert_int_eq(uv_fs_copyfile(NULL, &request, source, target, 0, NULL), 0);
        uv_fs_req_cleanup(&request);
    }
}

static int keep_number(void *context, int count, char **values, char **names)
{
    (void)count, (void)names;
    *(int64_t *)context = values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

int64_t archive_sql(const struct archive *archive, const char *sql)
{
    sqlite3 *db;
    int64_t number = 0;
    ck_assert_int_eq(sqlite3_open(archive->database, &db), SQLITE_OK);
    ck_assert_msg(sqlite3_exec(db, sql, keep_number, &number, NULL) == SQLITE_OK, "%s",
                  sqlite3_errmsg(db));
    sqlite3_close(db);
    return number;
}

int archive_today(void)
{
    return daily_today(&(struct daily_calendar){0}, time(NULL));
}

struct buf archive_bytes(const char *text)
{
    struct buf bytes = {0};
    buf_add_text(&bytes, text);
    return bytes;
}

static void keep_account(void *context, const struct store_account_answer *answer)
{
    *(struct store_account_answer *)context = *answer;
}

struct store_account_answer archive_login(struct archive *archive, struct store_login login)
{
    struct store_account_answer answer = {0};
    store_login(archive->store, &login, keep_account, &answer);
    archive_flush(archive);
    return answer;
}

int64_t archive_account(struct archive *archive, const char *name)
{
    struct store_login login = {.name = name, .key = name, .may_create = true};
    int64_t id = archive_login(archive, login).account.id;
    ck_assert_int_gt(id, 0);
    return id;
}

int64_t archive_start(struct archive *archive, struct store_run run)
{
    run.id = store_new_run_id(archive->store);
    store_put_run(archive->store, &run);
    store_put_character(archive->store, run.id,
                        &(struct store_character){
                            .account = run.founder, .id = (int)run.founder, .board = "global"});
    store_set_last_run(archive->store, run.founder, run.id);
    struct buf snapshot = archive_bytes("first");
    store_snapshot(archive->store, run.id, 0, &snapshot);
    return run.id;
}

static void keep_run(void *context, struct store_loaded_run *loaded)
{
    *(struct store_loaded_run *)context = *loaded;
    *loaded = (struct store_loaded_run){0};
}

struct store_loaded_run archive_load(struct archive *archive, int64_t run)
{
    struct store_loaded_run loaded = {0};
    store_load_run(archive->store, run, keep_run, &loaded);
    archive_flush(archive);
    return loaded;
}

static void keep_score(void *context, const struct score *score)
{
    ((struct archive *)context)->last_score = *score;
}

void archive_end(struct archive *archive, int64_t run, int64_t account, struct score score)
{
    if (!score.board[0])
        STR_COPY(score.board, "global");
    if (!score.datetime)
        score.datetime = time(NULL);
    struct store_ending ending = {run, account, (int)account, score,
                                  .story.messages = archive_bytes("The <b>mouse</b> bites.\n")};
    store_add_score(archive->store, &ending, keep_score, archive);
}

struct score archive_play(struct archive *archive, struct store_run run, struct score score)
{
    run.founder = archive_account(archive, score.player);
    int64_t id = archive_start(archive, run);
    for (int floor = 0; floor < 2; floor++) {
        struct buf lines = archive_bytes("{\"t\":\"view\"}\n");
        store_add_replay_chunk(archive->store, id, (int)run.founder, floor, &lines);
    }
    archive_end(archive, id, run.founder, score);
    store_finish_run(archive->store, id);
    archive_flush(archive);
    return archive->last_score;
}

void archive_check_board(struct archive *archive, struct score_query query, const char *expected)
{
    struct score_page page = {0};
    struct store_status status = store_read_scores(archive->reader, &query, &page);
    struct buf text = {0};
    VEC_EACH (const struct score, score, &page.rows)
        buf_format(&text, "%s%d %s %d", text.size ? ", " : "", (int)score->rank, score->player,
                   score->xp);
    buf_format(&text, "%sof %d", text.size ? " " : "", (int)page.total);
    ck_assert_str_eq(status.code ? status.code : text.bytes, expected);
    buf_free(&text);
    VEC_FREE(&page.rows);
}
