/* Reading a score's input log from outside the server. */
#include "common/os/path.h"
#include "server/store/database/db.h"
#include "server/store/database/schema.h"
#include "server/store/transfer/transfer.h"

static bool read_log(struct db *db, int64_t score, struct store_input_log *log,
                     struct failure *failure)
{
    DB_RUN(db, "BEGIN");
    if (DB_NUMBER(db, "PRAGMA application_id") != SCHEMA_APPLICATION_ID)
        return FAIL(failure, "that folder's database is not Mischief's; check --state");
    int64_t version = DB_NUMBER(db, "PRAGMA user_version");
    if (version == 1)
        return FAIL(failure, "all of this database's runs began under version 1, which did not "
                             "keep inputs");
    if (version != schema_latest_version())
        return FAIL(failure, "the database is from another release; export with that one");
    struct store_status status = input_log_read(db, score, log);
    return !status.code || FAIL(failure, "%s", status.text);
}

bool store_export_input_log(const char *folder, int64_t score, struct store_input_log *log,
                            struct failure *failure)
{
    char *database = path_join(folder, STORE_FILE_NAME);
    struct db db;
    db_open(&db, database, SQLITE_OPEN_READONLY);
    bool is_read = read_log(&db, score, log, failure);
    db_close(&db);
    if (db.error)
        is_read = FAIL(failure, "cannot read the database %s: %s; name its folder with --state",
                       database, db.why);
    free(database);
    return is_read;
}
