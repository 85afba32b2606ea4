#include "tests/faults/workload.h"

#include <check.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/hash.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/database/db.h"
#include "server/store/league/board.h"
#include "server/store/league/members.h"
#include "server/store/league/outbox.h"
#include "server/store/league/role.h"
#include "server/store/runs/input_log.h"

enum { PROMISE_MS = 1000, DAWDLE_MS = 10, NS_PER_MS = 1000000, RUNS_MAX = 8 };

/* A score's rank is read once it has committed, and is stored by a small commit of its own. */
static bool is_rank(const char *column)
{
    return str_equal(column, "over_rank") || str_equal(column, "over_place");
}

static uint64_t digest_rows(struct db *db, const char *sql, uint64_t hash)
{
    for (sqlite3_stmt *rows = DB_QUERY(db, sql); db_next(db, rows);) {
        for (int i = 0; i < sqlite3_column_count(rows); i++) {
            if (is_rank(sqlite3_column_name(rows, i)))
                continue;
            const void *bytes = sqlite3_column_blob(rows, i);
            size_t size = (size_t)sqlite3_column_bytes(rows, i);
            hash = hash_bytes(hash_number(hash, size), bytes ? bytes : "", size);
        }
    }
    return hash;
}

uint64_t workload_digest(const struct archive *archive)
{
    struct db db;
    db_open(&db, archive->database, SQLITE_OPEN_READONLY);
    uint64_t hash = digest_rows(&db, "SELECT * FROM settings WHERE key != 'dailySecret'", 0);
    sqlite3_stmt *tables =
        DB_QUERY(&db, "SELECT 'SELECT * FROM ' || name FROM sqlite_schema WHERE type = 'table'"
                      " AND name NOT IN ('settings', 'counters') ORDER BY name");
    while (db_next(&db, tables))
        hash = digest_rows(&db, db_column_text(tables, 0), hash_number(hash, 0));
    ck_assert_msg(!db.error, "%s", db.why);
    db_close(&db);
    return hash;
}

static void promise_answered_by(struct workload *work, uint64_t ns)
{
    VEC_EACH (struct commit, commit, &work->commits)
        if (commit->promised_at == SIZE_MAX && commit->answered_ns <= ns)
            commit->promised_at = disk_trace_length();
}

static void on_paused(uv_timer_t *timer)
{
    *(uint64_t *)timer->data = uv_now(timer->loop);
}

/* Lets the store's timers run. A commit falls due once it is a second old and the store has
 * finished what it has begun by then, so that a slow disk or a busy machine fails nothing. */
static void pause_for(struct workload *work, int ms)
{
    uv_loop_t *loop = &work->archive->loop;
    uint64_t now_ms = 0;
    uv_timer_t timer = {.data = &now_ms};
    uv_timer_init(loop, &timer);
    uv_timer_start(&timer, on_paused, (uint64_t)ms, 0);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&timer, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    promise_answered_by(work, (now_ms - PROMISE_MS) * NS_PER_MS);
}

/* Random bytes, which no compression shrinks. */
static struct buf noise(struct workload *work, int size_max)
{
    struct buf bytes = {0};
    for (int size = rng_range(&work->rng, 1, size_max); size > 0; size--)
        buf_add_char(&bytes, (char)rng_below(&work->rng, 256));
    return bytes;
}

static size_t pick_run(struct workload *work)
{
    return (size_t)rng_below(&work->rng, (int)work->runs.count);
}

static void act(struct workload *work)
{
    for (int players = rng_range(&work->rng, 1, 3); players > 0; players--) {
        struct buf entry = noise(work, 20);
        store_append(work->archive->store, work->runs.at[pick_run(work)].id, entry.bytes,
                     entry.size);
        buf_free(&entry);
    }
}

static void save(struct workload *work)
{
    struct buf snapshot = noise(work, 30000);
    store_snapshot(work->archive->store, work->runs.at[pick_run(work)].id, 1, &snapshot);
}

static void name_next(struct workload *work, char name[static NAME_BYTES])
{
    str_format(name, NAME_BYTES, "Player %d", rng_below(&work->rng, INT32_MAX));
}

static void log_in(struct workload *work)
{
    char name[NAME_BYTES];
    name_next(work, name);
    archive_account(work->archive, name);
}

static void start_run(struct workload *work)
{
    struct store_run run = {.board = "global", .founder = 1};
    run.id = archive_start(work->archive, run);
    store_begin_input_log(work->archive->store, &(struct store_run_setup){.run = run.id});
    *VEC_PUSH(&work->runs) = run;
}

static void die(struct workload *work)
{
    size_t index = pick_run(work);
    struct store_run run = work->runs.at[index];
    VEC_REMOVE(&work->runs, index);
    struct buf lines = noise(work, 5000);
    store_add_replay_chunk(work->archive->store, run.id, (int)run.founder, 0, &lines);
    archive_end(work->archive, run.id, run.founder, (struct score){.xp = (int)run.id});
    store_finish_run(work->archive->store, run.id);
    *VEC_PUSH(&work->unsent) = run.id;
}

static void settle(struct workload *work)
{
    if (work->unsent.count)
        store_settle_unsent(work->archive->store, work->unsent.at[--work->unsent.count], NULL);
}

static void on_admitted(void *context, enum store_membership result,
                        const struct store_member *member)
{
    ck_assert(result == STORE_MEMBER_JOINED || result == STORE_MEMBER_OK);
    ((struct workload *)context)->member = member->id;
}

static void enter_league(struct workload *work)
{
    static const uint8_t key[STORE_MEMBER_KEY_BYTES] = {1};
    struct store_applicant south = {.key = key, .name = "South", .is_invited = true};
    store_admit_member(work->archive->store, &south, on_admitted, work);
    store_set_league(work->archive->store, STORE_LEAGUE_HOST, "North");
}

static void on_counted(void *context, enum store_count result)
{
    (void)context;
    ck_assert_int_eq(result, STORE_RUN_COUNTED);
}

static void count_members_run(struct workload *work)
{
    struct store_league_run run = {.member = work->member, .seed = work->rng.key + work->rng.rolls};
    run.mark = 1;
    name_next(work, VEC_PUSH(&run.scores)->player);
    store_count_run(work->archive->store, &run, on_counted, NULL);
}

enum promise { WITHIN_A_SECOND, AT_ONCE };

static void commit(struct workload *work, void (*queue)(struct workload *), enum promise promise)
{
    struct commit commit = {.queued_at = disk_trace_length(), .promised_at = SIZE_MAX};
    queue(work);
    archive_flush(work->archive);
    commit.answered_ns = uv_hrtime();
    if (promise == AT_ONCE)
        commit.promised_at = disk_trace_length();
    commit.digest = workload_digest(work->archive);
    *VEC_PUSH(&work->commits) = commit;
    pause_for(work, 0);
}

static void open_store(struct workload *work)
{
    archive_reopen(work->archive);
}

static void close_store(struct workload *work)
{
    archive_close(work->archive);
    promise_answered_by(work, UINT64_MAX);
}

void workload_start(struct workload *work, struct archive *archive, uint64_t seed)
{
    *work = (struct workload){.archive = archive, .rng = rng_stream(seed, 0)};
    disk_trace_start(&work->trace, archive->folder);
    work->began_at = disk_trace_length();
    /* Whatever a store holds when it has opened may be shown to anyone. */
    commit(work, open_store, AT_ONCE);
    commit(work, log_in, AT_ONCE);
    commit(work, enter_league, AT_ONCE);
    commit(work, start_run, WITHIN_A_SECOND);
}

void workload_rush(struct workload *work, int commits)
{
    for (; commits > 0; commits--) {
        int roll = rng_below(&work->rng, 100);
        if (roll < 4 && work->runs.count > 1)
            commit(work, die, AT_ONCE);
        else if (roll < 10 && work->runs.count < RUNS_MAX)
            commit(work, start_run, WITHIN_A_SECOND);
        else if (roll == 10)
            commit(work, log_in, AT_ONCE);
        else if (roll == 11)
            commit(work, count_members_run, AT_ONCE);
        else
            commit(work, roll < 15 ? settle : roll < 45 ? save : act, WITHIN_A_SECOND);
    }
}

/* Its header counts how often it has. */
static bool has_log_started_over(const struct archive *archive)
{
    enum { COUNT_OFFSET = 12 };
    char path[2 * LINE_BYTES];
    STR_FORMAT(path, "%s-wal", archive->database);
    int log = open(path, O_RDONLY);
    uint32_t count = 0;
    ck_assert_int_eq(pread(log, &count, sizeof count, COUNT_OFFSET), sizeof count);
    close(log);
    return count != 0;
}

void workload_rush_past_checkpoint(struct workload *work)
{
    while (!has_log_started_over(work->archive))
        workload_rush(work, 1);
    workload_rush(work, 20);
}

void workload_dawdle(struct workload *work, int acting_ms, int idle_ms)
{
    uint64_t began_ms = uv_now(&work->archive->loop);
    for (int ms = 0; ms < acting_ms + idle_ms;
         ms = (int)(uv_now(&work->archive->loop) - began_ms)) {
        if (ms == 0 || ms < acting_ms)
            commit(work, act, WITHIN_A_SECOND);
        pause_for(work, DAWDLE_MS);
    }
}

void workload_restart(struct workload *work)
{
    close_store(work);
    open_store(work);
    VEC_EACH (const struct store_run, run, &work->runs) {
        struct store_loaded_run loaded = archive_load(work->archive, run->id);
        ck_assert_int_eq(loaded.state, STORE_RUN_LOADED);
        store_loaded_run_free(&loaded);
    }
}

void workload_stop(struct workload *work)
{
    close_store(work);
    disk_trace_stop();
}

void workload_free(struct workload *work)
{
    disk_trace_free(&work->trace);
    VEC_FREE(&work->commits);
    VEC_FREE(&work->runs);
    VEC_FREE(&work->unsent);
}
