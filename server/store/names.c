#include "server/store/names.h"

#include "common/base/str.h"
#include "common/text/name.h"

#define BEARERS                                                                                    \
    " FROM former_names AS former JOIN accounts ON accounts.id = former.account"                   \
    " JOIN players ON players.id = accounts.player"

void former_names_add(struct db *db, int64_t account, const char *name)
{
    char *folded = name_key(name);
    DB_RUN(db,
           "INSERT INTO former_names (folded, account, last_score)"
           " SELECT ?1, ?2, ifnull(max(id), 0) FROM scores",
           db_text(folded), db_int(account));
    free(folded);
}

sqlite3_stmt *former_names_keys(struct db *db, const char *folded)
{
    return DB_QUERY(db,
                    "SELECT hash, name" BEARERS " JOIN keys ON keys.account = accounts.id"
                    " WHERE former.folded = ?1 ORDER BY former.id",
                    db_text(folded));
}

void former_names_update(struct db *db, int64_t score, char name[static NAME_BYTES])
{
    char *folded = name_key(name);
    /* It was whoever next gave the name up. */
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT name" BEARERS " WHERE former.folded = ?1"
                                 " AND last_score >= ?2 ORDER BY former.id LIMIT 1",
                                 db_text(folded), db_int(score));
    bool found = db_next(db, row);
    /* A run keeps a member's old name until they come back, so a later score may have it too. */
    if (!found) {
        row = DB_QUERY(db,
                       "SELECT name" BEARERS " WHERE former.folded = ?1"
                       " AND NOT EXISTS (SELECT 1 FROM players WHERE folded = ?1)"
                       " ORDER BY former.id DESC LIMIT 1",
                       db_text(folded));
        found = db_next(db, row);
    }
    if (found)
        str_copy(name, NAME_BYTES, db_column_text(row, 0));
    free(folded);
}
