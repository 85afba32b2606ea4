#include "server/store/keys.h"

#include <time.h>

#include "common/base/str.h"
#include "common/text/name.h"

#define SELECT_WORKING_KEYS                                                                        \
    "SELECT keys.id, name FROM keys JOIN accounts ON accounts.id = keys.account"                   \
    " JOIN players ON players.id = accounts.player WHERE hash = ?1 AND NOT dropped"

struct secret_hash keys_hash(const char *secret)
{
    struct secret_hash hash;
    SHA256((const unsigned char *)secret, strlen(secret), hash.bytes);
    return hash;
}

struct db_value keys_hash_value(const struct secret_hash *hash)
{
    return db_blob(hash->bytes, sizeof hash->bytes);
}

static int64_t read_found(struct db *db, sqlite3_stmt *row, char name[static NAME_BYTES])
{
    if (!db_next(db, row))
        return 0;
    str_copy(name, NAME_BYTES, db_column_text(row, 1));
    return sqlite3_column_int64(row, 0);
}

int64_t keys_find(struct db *db, char name[static NAME_BYTES], const struct secret_hash *hash)
{
    char *folded = name_key(name);
    /* A browser has one key for all its names, so the name's present holder comes first. */
    sqlite3_stmt *row = DB_QUERY(
        db,
        SELECT_WORKING_KEYS
        " AND (folded = ?2 OR account IN (SELECT account FROM former_names WHERE folded = ?2))"
        " ORDER BY folded = ?2 DESC, used DESC LIMIT 1",
        keys_hash_value(hash), db_text(folded));
    int64_t key = read_found(db, row, name);
    free(folded);
    return key;
}

int64_t keys_find_anywhere(struct db *db, char name[static NAME_BYTES],
                           const struct secret_hash *hash)
{
    sqlite3_stmt *row = DB_QUERY(
        db, SELECT_WORKING_KEYS " ORDER BY used DESC, keys.id DESC LIMIT 1", keys_hash_value(hash));
    return read_found(db, row, name);
}

/* It drops one device at most, so an account that the first release let grow past the bound loses
 * none unannounced. A dropped key keeps its row for a time, so that its device can be told. */
static void make_room(struct db *db, struct db_value account, struct store_dropped_key *dropped)
{
    struct db_value last_kind = db_int(STORE_KEY_SSH);
    if (DB_NUMBER(db, "SELECT count(*) FROM keys WHERE account = ?1 AND kind <= ?2 AND NOT dropped",
                  account, last_kind) < STORE_DEVICES_MAX)
        return;
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT id, kind, used FROM keys WHERE account = ?1 AND kind <= ?2"
                                 " AND NOT dropped ORDER BY used, id LIMIT 1",
                                 account, last_kind);
    if (!db_next(db, row))
        return;
    struct db_value key = db_int(sqlite3_column_int64(row, 0));
    int kind = sqlite3_column_int(row, 1);
    *dropped = (struct store_dropped_key){.any = true,
                                          .kind = kind < 0 ? STORE_KEY_TERMINAL
                                                           : (enum store_key_kind)kind,
                                          .used = sqlite3_column_int64(row, 2)};
    DB_RUN(db,
           "DELETE FROM keys WHERE id IN (SELECT id FROM keys WHERE account = ?1 AND dropped"
           " ORDER BY dropped DESC, id DESC LIMIT -1 OFFSET ?2)",
           account, db_int(STORE_DEVICES_MAX - 1));
    DB_RUN(db, "UPDATE keys SET dropped = ?2 WHERE id = ?1", key, db_int(time(NULL)));
}

int64_t keys_add(struct db *db, int64_t account, enum store_key_kind kind,
                 const struct secret_hash *hash, struct store_dropped_key *dropped)
{
    struct db_value owner = db_int(account);
    struct db_value now = db_int(time(NULL));
    /* A device that was dropped comes back with the key that it had. */
    DB_RUN(db, "DELETE FROM keys WHERE hash = ?2 AND account = ?1", owner, keys_hash_value(hash));
    if (kind == STORE_KEY_PASS || kind == STORE_KEY_VISIT)
        DB_RUN(db, "DELETE FROM keys WHERE account = ?1 AND kind = ?2", owner, db_int(kind));
    else
        make_room(db, owner, dropped);
    DB_RUN(db, "INSERT INTO keys (account, hash, kind, made, used) VALUES (?1, ?2, ?3, ?4, ?5)",
           owner, keys_hash_value(hash), db_int(kind), now,
           kind == STORE_KEY_PASS ? db_int(0) : now);
    return sqlite3_last_insert_rowid(db->handle);
}

void keys_mark_used(struct db *db, int64_t key)
{
    DB_RUN(db, "UPDATE keys SET used = ?2 WHERE id = ?1", db_int(key), db_int(time(NULL)));
}

int64_t keys_account(struct db *db, int64_t key)
{
    return DB_NUMBER(db, "SELECT account FROM keys WHERE id = ?1 AND NOT dropped", db_int(key));
}

bool keys_was_dropped(struct db *db, int64_t account, const struct secret_hash *hash)
{
    return DB_NUMBER(db, "SELECT dropped FROM keys WHERE hash = ?2 AND account = ?1",
                     db_int(account), keys_hash_value(hash)) != 0;
}

bool keys_has_pass(struct db *db, int64_t account, const struct secret_hash *hash)
{
    if (hash)
        return DB_NUMBER(db, "SELECT 1 FROM keys WHERE hash = ?3 AND account = ?1 AND kind = ?2",
                         db_int(account), db_int(STORE_KEY_PASS), keys_hash_value(hash));
    return DB_NUMBER(db, "SELECT 1 FROM keys WHERE account = ?1 AND kind = ?2", db_int(account),
                     db_int(STORE_KEY_PASS));
}

void keys_forget_all(struct db *db, int64_t account)
{
    DB_RUN(db, "DELETE FROM keys WHERE account = ?1", db_int(account));
}
