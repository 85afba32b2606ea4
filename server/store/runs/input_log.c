/* While a run goes on, its inputs are its chunks followed by its journal. Each snapshot moves the
 * journal into one more chunk, in the snapshot's own transaction, so that after a crash every entry
 * is in exactly one of the two.
 *
 * A chunk of version 1 is a zlib stream of entries. Before each is its size: seven bits to a byte,
 * lowest first, with the top bit set on all but the last byte. */
#include "server/store/runs/input_log.h"

#include <inttypes.h>

#include "common/base/str.h"
#include "server/store/database/compress.h"
#include "server/store/jobs/reader.h"
#include "server/store/state.h"

enum {
    CHUNK_VERSION = 1,
    /* What a chunk's row and index entry are counted as, so that many small ones are bounded too.
     */
    CHUNK_OVERHEAD_BYTES = 64,
    SIZE_BITS_MAX = 28,
};

#define LOG_IS_OPEN "NOT closed AND NOT abandoned"
#define ABANDON "UPDATE input_logs SET abandoned = ?2 WHERE run = ?1 AND " LOG_IS_OPEN
#define SELECT_JOURNAL "SELECT entry FROM journal WHERE run = ?1 ORDER BY position"

struct begin_job {
    struct job job;
    struct store_run_setup setup;
};

static void write_begin(struct job *job, struct db *db)
{
    const struct store_run_setup *setup = &((struct begin_job *)job)->setup;
    DB_RUN(db,
           "INSERT OR IGNORE INTO input_logs (run, content, seed, casual, rules_version, cuts)"
           " SELECT id, content, ?2, ?3, ?4, ?5 FROM runs WHERE id = ?1",
           db_int(setup->run), db_int((int64_t)setup->seed), db_int(setup->casual),
           db_int(setup->rules_version), db_int(setup->cuts));
}

void store_begin_input_log(struct store *store, const struct store_run_setup *setup)
{
    static const struct job_type type = {.write = write_begin};
    struct begin_job *job = job_create(&type, sizeof *job);
    job->setup = *setup;
    scheduler_write(store->scheduler, &job->job);
}

void store_resume_input_log(struct store *store, int64_t run, int rules_version)
{
    scheduler_write_sql(store->scheduler, ABANDON " AND rules_version != ?3", run,
                        STORE_LOG_RULES_CHANGED, rules_version);
}

void store_abandon_input_log(struct store *store, int64_t run, enum store_log_fault fault)
{
    scheduler_write_sql(store->scheduler, ABANDON, run, fault, 0);
}

static void add_entry(struct buf *chunk, const void *entry, size_t size)
{
    size_t rest = size;
    for (; rest >= 0x80; rest >>= 7)
        buf_add_char(chunk, (char)(rest | 0x80));
    buf_add_char(chunk, (char)rest);
    buf_add(chunk, entry, size);
}

/* False where the chunk ends inside an entry. */
static bool split_entries(const struct buf *chunk, struct store_input_log *log)
{
    for (size_t at = 0; at < chunk->size;) {
        size_t size = 0;
        uint8_t byte = 0x80;
        for (unsigned shift = 0; byte & 0x80; shift += 7) {
            if (at == chunk->size || shift == SIZE_BITS_MAX)
                return false;
            byte = (uint8_t)chunk->bytes[at++];
            size |= (size_t)(byte & 0x7F) << shift;
        }
        if (size > chunk->size - at)
            return false;
        buf_add(VEC_PUSH(&log->inputs), chunk->bytes + at, size);
        at += size;
    }
    return true;
}

void input_log_add_journal(struct db *db, int64_t run)
{
    struct db_value id = db_int(run);
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT inputs, bytes FROM input_logs WHERE run = ?1 AND " LOG_IS_OPEN, id);
    if (!db_next(db, rows))
        return;
    int64_t first = sqlite3_column_int64(rows, 0);
    int64_t bytes = sqlite3_column_int64(rows, 1);

    struct compressible chunk = {0};
    int64_t count = 0;
    for (rows = DB_QUERY(db, SELECT_JOURNAL, id); db_next(db, rows); count++) {
        const void *entry = sqlite3_column_blob(rows, 0);
        add_entry(&chunk.bytes, entry, (size_t)sqlite3_column_bytes(rows, 0));
    }
    if (count == 0)
        return;
    bytes += (int64_t)chunk.bytes.size + CHUNK_OVERHEAD_BYTES;
    if (bytes > STORE_INPUT_LOG_BYTES_MAX) {
        DB_RUN(db, ABANDON, id, db_int(STORE_LOG_TOO_LONG));
    } else {
        DB_RUN(db, "REPLACE INTO input_chunks VALUES (?1, ?2, ?3, ?4)", id, db_int(first),
               db_int(CHUNK_VERSION), compress_value(&chunk, COMPRESS_SMALL));
        DB_RUN(db, "UPDATE input_logs SET inputs = ?2, bytes = ?3 WHERE run = ?1", id,
               db_int(first + count), db_int(bytes));
    }
    buf_free(&chunk.bytes);
}

void input_log_close(struct db *db, int64_t run)
{
    input_log_add_journal(db, run);
    DB_RUN(db, "UPDATE input_logs SET closed = 1 WHERE run = ?1", db_int(run));
}

static const char *describe_fault(int fault)
{
    switch (fault) {
    case STORE_LOG_RULES_CHANGED:
        return "its run was played under two versions of the rules";
    case STORE_LOG_REWOUND:
        return "its run was rewound, because changed rules disagreed with its journal";
    case STORE_LOG_TOO_LONG:
        return "its run had more inputs than a server keeps";
    case STORE_LOG_INPUT_LOST:
        return "one of its run's inputs could not be stored";
    default:
        return "its run's inputs were not kept";
    }
}

/* This and the next return why the log cannot be had, or null. */
static const char *read_chunks(struct db *db, int64_t count, struct store_input_log *log)
{
    static const char damaged[] = "its run's stored inputs are damaged";
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT version, deflated FROM input_chunks WHERE run = ?1 ORDER BY first",
                 db_int(log->setup.run));
    while (db_next(db, rows)) {
        if (sqlite3_column_int(rows, 0) > CHUNK_VERSION)
            return "its run's inputs were stored by a newer release";
        struct buf chunk = {0};
        bool is_whole = decompress_column(rows, 1, &chunk) && split_entries(&chunk, log);
        buf_free(&chunk);
        if (!is_whole)
            return damaged;
    }
    return (int64_t)log->inputs.count == count ? NULL : damaged;
}

static const char *read_run(struct db *db, struct store_input_log *log)
{
    struct db_value run = db_int(log->setup.run);
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT abandoned, content, seed, casual, rules_version, closed,"
                                 " inputs, cuts FROM input_logs WHERE run = ?1",
                                 run);
    if (!db_next(db, row))
        return "its run began under version 1, which did not keep inputs";
    if (sqlite3_column_int(row, 0))
        return describe_fault(sqlite3_column_int(row, 0));
    STR_COPY(log->content_hash, db_column_text(row, 1));
    log->setup.seed = (uint64_t)sqlite3_column_int64(row, 2);
    log->setup.casual = sqlite3_column_int(row, 3);
    log->setup.rules_version = sqlite3_column_int(row, 4);
    log->setup.cuts = sqlite3_column_int(row, 7);
    log->is_finished = sqlite3_column_int(row, 5);

    const char *why = read_chunks(db, sqlite3_column_int64(row, 6), log);
    if (why || log->is_finished)
        return why;
    for (sqlite3_stmt *rows = DB_QUERY(db, SELECT_JOURNAL, run); db_next(db, rows);)
        db_column_bytes(rows, 0, VEC_PUSH(&log->inputs));
    return NULL;
}

static void read_players(struct db *db, int64_t score, struct store_input_log *log)
{
    sqlite3_stmt *rows = DB_QUERY(
        db,
        "SELECT accounts.id, name, max(scores.id = ?2), max(board IN ('global', 'daily')),"
        " accounts.id IN league_opt_outs FROM scores JOIN players ON players.id = scores.player"
        " JOIN accounts ON accounts.player = players.id WHERE run = ?1 GROUP BY accounts.id",
        db_int(log->setup.run), db_int(score));
    while (db_next(db, rows)) {
        struct store_log_player *player = VEC_PUSH(&log->players);
        player->account = sqlite3_column_int64(rows, 0);
        STR_COPY(player->name, db_column_text(rows, 1));
        player->owns_score = sqlite3_column_int(rows, 2);
        player->is_ranked = sqlite3_column_int(rows, 3);
        player->opts_out = sqlite3_column_int(rows, 4);
    }
}

struct store_status input_log_read(struct db *db, int64_t score, struct store_input_log *log)
{
    sqlite3_stmt *row = DB_QUERY(
        db, "SELECT run, character, daily_day, private, server != '' FROM scores WHERE id = ?1",
        db_int(score));
    if (!db_next(db, row))
        return reader_error("not_found", "There is no score with the id %" PRId64 ".", score);
    log->setup.run = sqlite3_column_int64(row, 0);
    log->character = sqlite3_column_int(row, 1);
    log->daily_day = sqlite3_column_int(row, 2);
    log->is_private = sqlite3_column_int(row, 3);
    const char *why = log->setup.run ? read_run(db, log)
                      : sqlite3_column_int(row, 4)
                          ? "it is a league's row, and its run is on the server where it was played"
                          : "it was imported";
    if (why)
        return reader_error("uncheckable", "Score %" PRId64 " cannot be checked: %s.", score, why);
    read_players(db, score, log);
    return (struct store_status){0};
}

struct store_status store_read_input_log(struct store_reader *reader, int64_t score,
                                         struct store_input_log *log)
{
    return reader_end(reader, input_log_read(reader_begin(reader), score, log));
}

void store_input_log_free(struct store_input_log *log)
{
    VEC_EACH (struct buf, input, &log->inputs)
        buf_free(input);
    VEC_FREE(&log->inputs);
    VEC_FREE(&log->players);
}
