/* One SQLite connection, for one thread at a time. Private to the store.
 *
 * The first error sticks: every later statement does nothing and finds no rows, until
 * db_forget_error(). So a transaction is written as if nothing could fail, and checked once. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/base/buf.h"
#include "common/base/mem.h"
#include "common/base/vec.h"
#include "common/model/limits.h"

struct db {
    sqlite3 *handle;
    VEC(sqlite3_stmt *) statements; /* Each is prepared once. The busiest drift to the front. */
    int error;                      /* SQLite's primary code. */
    char why[LINE_BYTES];
};

/* A parameter. Text and bytes are not copied, and must last as long as the rows are read. */
struct db_value {
    int type;
    int64_t number; /* Or the count of bytes. */
    const void *bytes;
};

static inline struct db_value db_int(int64_t number)
{
    return (struct db_value){.type = SQLITE_INTEGER, .number = number};
}

static inline struct db_value db_text(const char *text)
{
    return (struct db_value){.type = SQLITE_TEXT, .bytes = text};
}

static inline struct db_value db_blob(const void *bytes, size_t size)
{
    return (struct db_value){
        .type = SQLITE_BLOB, .number = (int64_t)size, .bytes = size ? bytes : ""};
}

/* Each takes a connection, then a statement and the values of its parameters ?1, ?2... */
/* Yields a statement for db_next(). */
#define DB_QUERY(db, ...) DB_BIND(db, __VA_ARGS__, (struct db_value){0})
/* Yields how many rows it changed. */
#define DB_RUN(db, ...) db_finish((db), DB_QUERY(db, __VA_ARGS__))
/* Yields the first column of the first row, or 0. */
#define DB_NUMBER(db, ...) db_first_number((db), DB_QUERY(db, __VA_ARGS__))
#define DB_BIND(db, sql, ...) db_query((db), (sql), (const struct db_value[]){__VA_ARGS__})

/* `flags` are sqlite3_open_v2()'s. Close it whether or not it opened. */
bool db_open(struct db *db, const char *path, int flags);
void db_close(struct db *db);

/* Runs statements that are not worth keeping prepared. */
void db_script(struct db *db, const char *sql);
/* Commits if all went well, and otherwise rolls back. Returns whether it committed. */
bool db_commit(struct db *db);
/* Reads the whole file, and fails at the first fault in it. */
void db_check_integrity(struct db *db);

/* Records an error, unless there is one already. */
void db_fail(struct db *db, int error, const char *why);
/* Whether the error lies in the file's bytes, and not in the disk, memory, a lock or the SQL. */
bool db_is_damaged(const struct db *db);
void db_forget_error(struct db *db);

/* Moves to the next row, if there is one. */
bool db_next(struct db *db, sqlite3_stmt *rows);
/* "" for NULL. It lasts until the next row. */
const char *db_column_text(sqlite3_stmt *rows, int column);
void db_column_bytes(sqlite3_stmt *rows, int column, struct buf *bytes);

/* For the macros. `values` ends with a zeroed one. */
sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value *values);
int db_finish(struct db *db, sqlite3_stmt *rows);
int64_t db_first_number(struct db *db, sqlite3_stmt *rows);
