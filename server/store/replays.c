/* Writing replays. A chunk's first lines wait here as they are, so that the server need not hold
 * them, and are compressed with its last. */
#include "server/store/internal.h"
#include "server/store/scores.h"
#include "server/store/squeeze.h"

struct lines_job {
    struct job job;
    int64_t run;
    int character;
    int floor;
    struct buf lines;
};

static void write_piece(struct job *base, struct db *db)
{
    const struct lines_job *job = (struct lines_job *)base;
    DB_RUN(db,
           "INSERT INTO replay_pieces (run, character, lines)"
           " SELECT id, ?2, ?3 FROM runs WHERE id = ?1 AND NOT private",
           db_int(job->run), db_int(job->character), db_blob(job->lines.bytes, job->lines.size));
}

static void write_chunk(struct job *base, struct db *db)
{
    const struct lines_job *job = (struct lines_job *)base;
    struct db_value run = db_int(job->run);
    struct db_value character = db_int(job->character);
    struct squeezable chunk = {0};
    sqlite3_stmt *pieces = DB_QUERY(
        db, "SELECT lines FROM replay_pieces WHERE run = ?1 AND character = ?2 ORDER BY id", run,
        character);
    while (db_next(db, pieces)) {
        const void *lines = sqlite3_column_blob(pieces, 0);
        buf_add(&chunk.bytes, lines, (size_t)sqlite3_column_bytes(pieces, 0));
    }
    buf_add(&chunk.bytes, job->lines.bytes, job->lines.size);

    DB_RUN(db, "DELETE FROM replay_pieces WHERE run = ?1 AND character = ?2", run, character);
    DB_RUN(db,
           "INSERT INTO replay_chunks SELECT id, ?2, (SELECT ifnull(max(number) + 1, 0)"
           " FROM replay_chunks WHERE run = ?1 AND character = ?2), ?3, ?4"
           " FROM runs WHERE id = ?1 AND NOT private",
           run, character, db_int(job->floor), squeeze_value(&chunk, SQUEEZE_QUICKLY));
    buf_free(&chunk.bytes);
}

static void release(struct job *job)
{
    buf_free(&((struct lines_job *)job)->lines);
}

static void queue(struct store *store, const struct job_type *type, int64_t run, int character,
                  int floor, struct buf *lines)
{
    if (store->options.replays_best == 0 && store->options.replays_latest == 0) {
        buf_free(lines);
        return;
    }
    struct lines_job *job = job_create(type, sizeof *job);
    job->run = run;
    job->character = character;
    job->floor = floor;
    job->lines = *lines;
    *lines = (struct buf){0};
    store_queue_write(store, &job->job);
}

void store_add_replay_piece(struct store *store, int64_t run, int character, struct buf *lines)
{
    static const struct job_type type = {.write = write_piece, .release = release};
    queue(store, &type, run, character, 0, lines);
}

void store_drop_replay_pieces(struct store *store, int64_t run)
{
    store_queue_statement(store, "DELETE FROM replay_pieces WHERE run = ?1", run, 0, 0);
}

void store_add_replay_chunk(struct store *store, int64_t run, int character, int floor,
                            struct buf *lines)
{
    static const struct job_type type = {.write = write_chunk, .release = release};
    queue(store, &type, run, character, floor, lines);
}
