#include "server/store/database/schema.h"

#include "common/base/embedded.h"
#include "common/base/str.h"

extern const struct embedded_file store_migrations[];

int schema_latest_version(void)
{
    int count = 0;
    while (store_migrations[count].name)
        count++;
    return count;
}

bool schema_migrate(struct db *db, int version)
{
    int64_t found = DB_NUMBER(db, "PRAGMA user_version");
    if (found >= version)
        return true;
    char stamp[LINE_BYTES];
    STR_FORMAT(stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d", SCHEMA_APPLICATION_ID,
               version);
    DB_RUN(db, "BEGIN IMMEDIATE");
    for (int64_t step = found; step < version; step++)
        db_script(db, store_migrations[step].bytes);
    db_script(db, stamp);
    return db_commit(db);
}

bool schema_find_missing(struct db *db, int version, char name[NAME_BYTES])
{
    struct db model;
    db_open(&model, ":memory:", SQLITE_OPEN_READWRITE);
    schema_migrate(&model, version);
    bool missing = false;
    sqlite3_stmt *rows = DB_QUERY(&model, "SELECT name FROM sqlite_schema WHERE sql IS NOT NULL");
    while (!missing && db_next(&model, rows)) {
        str_copy(name, NAME_BYTES, db_column_text(rows, 0));
        missing = !DB_NUMBER(db, "SELECT 1 FROM sqlite_schema WHERE name = ?1", db_text(name));
    }
    db_finish(&model, rows);
    if (model.error)
        db_fail(db, model.error, model.why);
    db_close(&model);
    return missing;
}
