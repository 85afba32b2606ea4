#include "server/store/jobs/reader.h"

#include <stdio.h>

#include "common/os/log.h"
#include "server/store/jobs/exchange.h"

struct store_reader {
    struct exchange *exchange;
    struct db db;
};

struct store_reader *reader_create(struct exchange *exchange)
{
    struct store_reader *reader = mem_alloc(1, sizeof *reader);
    reader->exchange = exchange;
    return reader;
}

void reader_destroy(struct store_reader *reader)
{
    db_close(&reader->db);
    free(reader);
}

struct db *reader_begin(struct store_reader *reader)
{
    struct exchange *exchange = reader->exchange;
    uv_mutex_lock(&exchange->mutex);
    while (exchange->readers_paused && !exchange->stopping)
        uv_cond_wait(&exchange->for_readers, &exchange->mutex);
    exchange->open_reads++;
    uv_mutex_unlock(&exchange->mutex);

    struct db *db = &reader->db;
    /* Every commit empties a reader's cache, so one of 256 KiB serves about as well as a larger. */
    if (!db->handle && db_open(db, exchange->database, SQLITE_OPEN_READONLY))
        db_script(db, "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -256");
    DB_RUN(db, "BEGIN");
    return db;
}

struct store_status reader_end(struct store_reader *reader, struct store_status status)
{
    if (!db_commit(&reader->db)) {
        log_error("cannot read the scores: %s", reader->db.why);
        status = reader_error("unavailable", "The scores cannot be read just now. Try again.");
        db_close(&reader->db);
    }
    struct exchange *exchange = reader->exchange;
    uv_mutex_lock(&exchange->mutex);
    if (--exchange->open_reads == 0 && exchange->readers_paused)
        uv_cond_signal(&exchange->for_writer);
    uv_mutex_unlock(&exchange->mutex);
    return status;
}

struct store_status reader_error(const char *code, const char *format, ...)
{
    struct store_status status = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.text, sizeof status.text, format, arguments);
    va_end(arguments);
    return status;
}

/* Null when it is time to stop. */
static struct job *await_job(struct exchange *exchange)
{
    struct job *job = NULL;
    uv_mutex_lock(&exchange->mutex);
    while (!exchange->stopping && exchange->reads_waiting == 0)
        uv_cond_wait(&exchange->for_readers, &exchange->mutex);
    if (!exchange->stopping) {
        job = job_queue_pop(exchange->urgent_reads.first ? &exchange->urgent_reads
                                                         : &exchange->reads);
        exchange->reads_waiting--;
    }
    uv_mutex_unlock(&exchange->mutex);
    return job;
}

void reader_main(void *argument)
{
    struct exchange *exchange = argument;
    struct store_reader *reader = reader_create(exchange);
    for (struct job *job; (job = await_job(exchange));) {
        uint64_t began_ns = uv_hrtime();
        job->type->read(job, reader);
        job->read_ns = uv_hrtime() - began_ns;
        struct job_queue done = {0};
        job_queue_push(&done, job);
        uv_mutex_lock(&exchange->mutex);
        exchange_return_and_unlock(exchange, &done);
    }
    reader_destroy(reader);
}
