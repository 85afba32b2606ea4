#include "server/store/accounts.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <time.h>

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/names.h"
#include "server/store/scores/ranking.h"
#include "server/store/state.h"

/* Secrets are long and random, so a fast hash without salt hides them. */
struct secret_hash {
    unsigned char bytes[SHA256_DIGEST_LENGTH];
};

struct account_job {
    struct job job;
    char name[NAME_BYTES];
    char new_name[NAME_BYTES];
    struct secret_hash key;
    struct secret_hash link;
    bool has_link;
    bool may_create;
    enum store_change change;

    struct store_account_answer answer;
    store_account_fn *done;
    void *context;
};

static struct secret_hash hash_secret(const char *secret)
{
    struct secret_hash hash;
    SHA256((const unsigned char *)secret, strlen(secret), hash.bytes);
    return hash;
}

static struct db_value hash_value(const struct secret_hash *hash)
{
    return db_blob(hash->bytes, sizeof hash->bytes);
}

/* Compared here, in constant time, since SQL would stop at the first difference. */
static bool row_matches(sqlite3_stmt *row, const struct secret_hash *hash)
{
    const void *stored = sqlite3_column_blob(row, 0);
    return sqlite3_column_bytes(row, 0) == (int)sizeof hash->bytes &&
           CRYPTO_memcmp(stored, hash->bytes, sizeof hash->bytes) == 0;
}

static bool find(struct db *db, const char *name, struct store_account *account)
{
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT accounts.id, name, banned, last_run, daily_day,"
                                 " daily_finished FROM accounts JOIN players ON players.id = player"
                                 " WHERE player = ?1 AND NOT released",
                                 db_int(names_find_player(db, name)));
    *account = (struct store_account){0};
    if (!db_next(db, row))
        return false;
    account->id = sqlite3_column_int64(row, 0);
    STR_COPY(account->name, db_column_text(row, 1));
    account->banned = sqlite3_column_int(row, 2);
    account->last_run = sqlite3_column_int64(row, 3);
    account->daily_day = sqlite3_column_int(row, 4);
    account->daily_finished = sqlite3_column_int(row, 5);
    return true;
}

static void add_key(struct db *db, int64_t account, const struct secret_hash *key)
{
    DB_RUN(db, "INSERT OR IGNORE INTO keys VALUES (?1, ?2)", db_int(account), hash_value(key));
}

static void create(struct db *db, const struct account_job *job, struct store_account *account)
{
    struct db_value player = db_int(names_add_player(db, job->name));
    DB_RUN(db, "UPDATE players SET name = ?2 WHERE id = ?1", player, db_text(job->name));
    DB_RUN(db, "INSERT INTO accounts (player) VALUES (?1)", player);
    find(db, job->name, account);
    add_key(db, account->id, &job->key);
}

static bool has_key(struct db *db, int64_t account, const struct secret_hash *key)
{
    sqlite3_stmt *rows = DB_QUERY(db, "SELECT hash FROM keys WHERE account = ?1", db_int(account));
    bool matches = false;
    while (db_next(db, rows))
        matches |= row_matches(rows, key);
    return matches;
}

/* Finds the account that has the job's key, and once had its name. */
static bool find_renamed(struct db *db, const struct account_job *job,
                         struct store_account *account)
{
    char *folded = name_key(job->name);
    char name[NAME_BYTES] = "";
    sqlite3_stmt *rows = names_former_keys(db, folded);
    while (db_next(db, rows)) {
        if (row_matches(rows, &job->key))
            STR_COPY(name, db_column_text(rows, 1));
    }
    free(folded);
    return *name && find(db, name, account);
}

/* A used link keeps its hash, so that whoever tries it again can be told why it fails. */
static enum store_verdict use_link(struct db *db, const struct account_job *job,
                                   const struct store_account *account)
{
    struct db_value id = db_int(account->id);
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT link_hash, link_expires FROM accounts WHERE id = ?1", id);
    if (!job->has_link || !db_next(db, row) || !row_matches(row, &job->link))
        return STORE_NAME_TAKEN;
    if (sqlite3_column_int64(row, 1) <= time(NULL))
        return STORE_LINK_SPENT;
    if (account->banned)
        return STORE_BANNED;
    DB_RUN(db, "UPDATE accounts SET link_expires = 0 WHERE id = ?1", id);
    add_key(db, account->id, &job->key);
    return STORE_LINKED;
}

static enum store_verdict log_in(struct db *db, const struct account_job *job,
                                 struct store_account *account)
{
    bool is_taken = find(db, job->name, account);
    if ((is_taken && has_key(db, account->id, &job->key)) || find_renamed(db, job, account))
        return account->banned ? STORE_BANNED : STORE_OK;
    if (is_taken)
        return use_link(db, job, account);
    if (!job->may_create)
        return STORE_NO_SUCH_NAME;
    create(db, job, account);
    return STORE_CREATED;
}

static void load_over(struct db *db, int64_t account, struct score *over)
{
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT over_score, over_rank FROM accounts WHERE id = ?1", db_int(account));
    if (!db_next(db, row) || !ranking_load(db, sqlite3_column_int64(row, 0), over))
        return;
    over->rank = sqlite3_column_int64(row, 1);
    /* Rare: the server stopped, or the player came back, before a reader had found it. */
    if (over->rank == 0)
        over->rank = ranking_rank(db, over);
}

static void write_login(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    struct store_account account;
    enum store_verdict verdict = log_in(db, job, &account);
    job->answer = (struct store_account_answer){.verdict = verdict};
    if (verdict == STORE_OK || verdict == STORE_CREATED || verdict == STORE_LINKED) {
        job->answer.account = account;
        load_over(db, account.id, &job->answer.over);
    }
}

static void write_find(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    job->answer.verdict = find(db, job->name, &job->answer.account) ? STORE_OK : STORE_NO_SUCH_NAME;
}

static void write_find_link(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    /* The time that this takes may tell of the hash, but that tells nothing of the secret. */
    sqlite3_stmt *row = DB_QUERY(
        db, "SELECT name FROM accounts JOIN players ON players.id = player WHERE link_hash = ?1",
        hash_value(&job->link));
    STR_COPY(job->name, db_next(db, row) ? db_column_text(row, 0) : "");
    write_find(base, db);
}

static enum store_verdict rename_account(struct db *db, struct store_account *account,
                                         const char *name)
{
    struct store_account holder;
    if (find(db, name, &holder) && holder.id != account->id) {
        *account = (struct store_account){0};
        return STORE_NAME_TAKEN;
    }
    names_add_former(db, account->id, account->name);
    struct db_value player = db_int(names_find_player(db, account->name));
    struct db_value unowned = db_int(names_find_player(db, name));
    if (unowned.number && unowned.number != player.number) {
        /* Scores that were imported or left under the new name go with it. */
        DB_RUN(db, "UPDATE scores SET player = ?1 WHERE player = ?2", player, unowned);
        DB_RUN(db, "UPDATE accounts SET player = ?1 WHERE player = ?2", player, unowned);
        DB_RUN(db, "DELETE FROM players WHERE id = ?1", unowned);
    }
    char *key = name_key(name);
    DB_RUN(db, "UPDATE players SET name = ?2, folded = ?3 WHERE id = ?1", player, db_text(name),
           db_text(key));
    free(key);
    STR_COPY(account->name, name);
    return STORE_OK;
}

static void write_change(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    write_find(base, db);
    if (job->answer.verdict != STORE_OK)
        return;
    struct store_account *account = &job->answer.account;
    struct db_value id = db_int(account->id);
    switch (job->change) {
    case STORE_BAN:
    case STORE_UNBAN:
        account->banned = job->change == STORE_BAN;
        DB_RUN(db, "UPDATE accounts SET banned = ?2 WHERE id = ?1", id, db_int(account->banned));
        break;
    case STORE_LINK:
        DB_RUN(db, "UPDATE accounts SET link_hash = ?2, link_expires = ?3 WHERE id = ?1", id,
               hash_value(&job->link), db_int(time(NULL) + STORE_LINK_SECONDS));
        break;
    case STORE_RENAME:
        job->answer.verdict = rename_account(db, account, job->new_name);
        break;
    case STORE_RELEASE:
    case STORE_REVOKE:
        if (job->change == STORE_RELEASE)
            DB_RUN(db, "UPDATE accounts SET released = 1, last_run = 0 WHERE id = ?1", id);
        DB_RUN(db, "DELETE FROM keys WHERE account = ?1", id);
        DB_RUN(db, "UPDATE accounts SET link_hash = NULL WHERE id = ?1", id);
        break;
    }
}

static void answer(struct job *base, struct store *store)
{
    (void)store;
    struct account_job *job = (struct account_job *)base;
    job->done(job->context, &job->answer);
}

/* The writer sees the job only at the next turn of the loop, so the caller may go on filling it. */
static struct account_job *queue(struct store *store, const struct job_type *type, const char *name,
                                 store_account_fn *done, void *context)
{
    struct account_job *job = job_create(type, sizeof *job);
    STR_COPY(job->name, name);
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
    return job;
}

void store_login(struct store *store, const struct store_login *login, store_account_fn *done,
                 void *context)
{
    static const struct job_type type = {.write = write_login, .answer = answer, .synced = true};
    struct account_job *job = queue(store, &type, login->name, done, context);
    job->key = hash_secret(login->key);
    job->may_create = login->may_create;
    job->has_link = login->link_secret != NULL;
    if (job->has_link)
        job->link = hash_secret(login->link_secret);
}

void store_find_account(struct store *store, const char *name, store_account_fn *done,
                        void *context)
{
    static const struct job_type type = {.write = write_find, .answer = answer};
    queue(store, &type, name, done, context);
}

void store_find_link(struct store *store, const char *secret, store_account_fn *done, void *context)
{
    static const struct job_type type = {.write = write_find_link, .answer = answer};
    queue(store, &type, "", done, context)->link = hash_secret(secret);
}

void store_change_account(struct store *store, enum store_change change, const char *name,
                          const char *argument, store_account_fn *done, void *context)
{
    static const struct job_type type = {.write = write_change, .answer = answer, .synced = true};
    struct account_job *job = queue(store, &type, name, done, context);
    job->change = change;
    if (change == STORE_LINK)
        job->link = hash_secret(argument);
    else if (change == STORE_RENAME)
        STR_COPY(job->new_name, argument);
}

void store_set_last_run(struct store *store, int64_t account, int64_t run)
{
    scheduler_write_sql(store->scheduler,
                        "UPDATE accounts SET last_run = ?2, over_score = 0 WHERE id = ?1", account,
                        run, 0);
}
