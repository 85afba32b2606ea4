#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/str.h"
#include "common/os/file.h"
#include "common/os/path.h"
#include "server/store/database/db.h"
#include "server/store/database/schema.h"
#include "server/store/transfer/transfer.h"

static bool refuse_existing(const char *path, struct failure *failure)
{
    return FAIL(failure, "%s already exists, and a backup never overwrites; choose a new name",
                path);
}

static bool refuse_unwritable(const char *path, struct failure *failure)
{
    return FAIL(failure, "cannot write %s: %s; choose another place", path, strerror(errno));
}

/* One statement is one read transaction, so the copy is of one moment, however busy the server. */
static bool copy(const char *database, const char *draft, struct failure *failure)
{
    struct db db;
    db_open(&db, database, SQLITE_OPEN_READONLY);
    bool ours = DB_NUMBER(&db, "PRAGMA application_id") == SCHEMA_APPLICATION_ID;
    if (ours)
        DB_RUN(&db, "VACUUM INTO ?1", db_text(draft));
    db_close(&db);
    if (db.error)
        return FAIL(failure, "cannot back up %s: %s; nothing was written", database, db.why);
    return ours || FAIL(failure, "%s is no Mischief database; nothing was written", database);
}

static bool back_up(const char *database, const char *path, struct failure *failure)
{
    struct stat status;
    if (access(database, R_OK) != 0)
        return FAIL(failure, "cannot read the database %s: %s; name its folder with --state",
                    database, strerror(errno));
    if (lstat(path, &status) == 0)
        return refuse_existing(path, failure);

    struct buf draft = {0};
    buf_format(&draft, "%s%s.XXXXXX", path[0] == '/' ? "" : "./", path);
    int file = mkstemp(draft.bytes);
    bool done = file >= 0 || refuse_unwritable(path, failure);
    if (done) {
        /* The backup gets its name only once it is whole and on the disk. */
        done =
            copy(database, draft.bytes, failure) && file_publish(file, draft.bytes, path, failure);
        close(file);
        if (!done)
            unlink(draft.bytes);
    }
    buf_free(&draft);
    return done;
}

bool store_backup(const char *folder, const char *path, struct failure *failure)
{
    char *database = path_join(folder, STORE_FILE_NAME);
    bool done = back_up(database, path, failure);
    free(database);
    return done;
}
