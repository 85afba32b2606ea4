#include "server/store/db.h"

#include "common/base/str.h"

enum { BUSY_TIMEOUT_MS = 1000 };

static void note(struct db *db, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE || db->error)
        return;
    db->error = result & 0xFF;
    int cause = sqlite3_system_errno(db->handle);
    if (cause && (db->error == SQLITE_IOERR || db->error == SQLITE_CANTOPEN))
        STR_FORMAT(db->why, "%s (%s)", sqlite3_errmsg(db->handle), strerror(cause));
    else
        STR_COPY(db->why, sqlite3_errmsg(db->handle));
}

bool db_open(struct db *db, const char *path, int flags)
{
    /* Some builds of SQLite would take a relative path that starts with "file:" for a URI. */
    struct buf plain = {0};
    buf_format(&plain, "%s%s", strncmp(path, "file:", 5) == 0 ? "./" : "", path);
    *db = (struct db){0};
    note(db, sqlite3_open_v2(plain.bytes, &db->handle, flags | SQLITE_OPEN_NOMUTEX, NULL));
    buf_free(&plain);
    if (!db->error)
        sqlite3_busy_timeout(db->handle, BUSY_TIMEOUT_MS);
    return !db->error;
}

void db_close(struct db *db)
{
    for (size_t i = 0; i < db->statements.count; i++)
        sqlite3_finalize(db->statements.at[i]);
    VEC_FREE(&db->statements);
    sqlite3_close(db->handle);
    db->handle = NULL;
}

void db_script(struct db *db, const char *sql)
{
    if (!db->error)
        note(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

bool db_commit(struct db *db)
{
    /* A query that was not read to its end would hold its snapshot past the transaction. */
    for (size_t i = 0; i < db->statements.count; i++)
        if (sqlite3_stmt_busy(db->statements.at[i]))
            sqlite3_reset(db->statements.at[i]);
    DB_RUN(db, "COMMIT");
    if (db->error && db->handle && !sqlite3_get_autocommit(db->handle))
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    return !db->error;
}

void db_forget_error(struct db *db)
{
    db->error = SQLITE_OK;
}

static sqlite3_stmt *prepare(struct db *db, const char *sql)
{
    sqlite3_stmt **known = db->statements.at;
    for (size_t i = 0; i < db->statements.count; i++) {
        sqlite3_stmt *statement = known[i];
        if (!str_equal(sqlite3_sql(statement), sql))
            continue;
        known[i] = known[i / 2];
        known[i / 2] = statement;
        sqlite3_reset(statement);
        return statement;
    }
    sqlite3_stmt *statement = NULL;
    note(db, sqlite3_prepare_v3(db->handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL));
    if (statement)
        *VEC_PUSH(&db->statements) = statement;
    return statement;
}

static int bind_value(sqlite3_stmt *statement, int place, const struct db_value *value)
{
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, place, value->number);
    if (value->type == SQLITE_TEXT)
        return sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, place, value->bytes, (uint64_t)value->number,
                               SQLITE_STATIC);
}

sqlite3_stmt *db_query(struct db *db, const char *sql, const struct db_value *values)
{
    sqlite3_stmt *statement = db->error ? NULL : prepare(db, sql);
    int count = sqlite3_bind_parameter_count(statement);
    for (int i = 0; i < count && values[i].type; i++)
        note(db, bind_value(statement, i + 1, &values[i]));
    return statement;
}

bool db_next(struct db *db, sqlite3_stmt *rows)
{
    if (db->error)
        return false;
    int result = sqlite3_step(rows);
    if (result == SQLITE_ROW)
        return true;
    note(db, result);
    sqlite3_reset(rows);
    return false;
}

int db_finish(struct db *db, sqlite3_stmt *rows)
{
    while (db_next(db, rows))
        continue;
    return db->error ? 0 : sqlite3_changes(db->handle);
}

int64_t db_first_number(struct db *db, sqlite3_stmt *rows)
{
    int64_t number = db_next(db, rows) ? sqlite3_column_int64(rows, 0) : 0;
    sqlite3_reset(rows);
    return number;
}

const char *db_column_text(sqlite3_stmt *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return text ? text : "";
}

void db_column_bytes(sqlite3_stmt *rows, int column, struct buf *bytes)
{
    const void *blob = sqlite3_column_blob(rows, column);
    if (blob)
        buf_add(bytes, blob, (size_t)sqlite3_column_bytes(rows, column));
}
