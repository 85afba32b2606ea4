#include "server/store/accounts.h"

#include <time.h>

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/keys.h"
#include "server/store/names.h"
#include "server/store/scores/contest.h"
#include "server/store/scores/ranking.h"
#include "server/store/state.h"

struct account_job {
    struct job job;
    char name[NAME_BYTES];
    char new_name[NAME_BYTES];
    struct secret_hash key;
    enum store_key_kind kind;
    struct secret_hash link;
    bool has_link;
    int64_t link_seconds;
    struct secret_hash pass;
    bool has_pass;
    bool may_create;
    enum store_change change;

    int64_t asking_key;
    /* For store_ensure_pass(), where `pass` is the one held and `key` the fresh one. */
    bool replace;

    struct store_account_answer answer;
    store_account_fn *done;
    void *context;
};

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

static enum store_verdict add_key(struct db *db, struct account_job *job,
                                  const struct store_account *account, enum store_verdict verdict)
{
    job->answer.key = keys_add(db, account->id, job->kind, &job->key, &job->answer.dropped);
    return verdict;
}

static enum store_verdict create(struct db *db, struct account_job *job,
                                 struct store_account *account)
{
    struct db_value player = db_int(names_add_player(db, job->name));
    DB_RUN(db, "UPDATE players SET name = ?2 WHERE id = ?1", player, db_text(job->name));
    DB_RUN(db, "INSERT INTO accounts (player) VALUES (?1)", player);
    find(db, job->name, account);
    return add_key(db, job, account, STORE_CREATED);
}

/* Finds the account that has this key or pass, and has or once had the job's name. Returns the
 * key's id, or 0. */
static int64_t find_by_key(struct db *db, const struct account_job *job,
                           const struct secret_hash *hash, struct store_account *account)
{
    char name[NAME_BYTES];
    STR_COPY(name, job->name);
    int64_t key = keys_find(db, name, hash);
    if (!key || !find(db, name, account))
        return 0;
    if (!account->banned)
        keys_mark_used(db, key);
    return key;
}

static enum store_verdict use_pass(struct db *db, struct account_job *job,
                                   struct store_account *account)
{
    if (!find_by_key(db, job, &job->pass, account))
        return STORE_WRONG_PASS;
    return account->banned ? STORE_BANNED : add_key(db, job, account, STORE_LINKED);
}

/* A used link keeps its hash, so that whoever tries it again can be told why it fails. */
static enum store_verdict use_link(struct db *db, struct account_job *job,
                                   const struct store_account *account)
{
    struct db_value id = db_int(account->id);
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT link_expires FROM accounts WHERE id = ?1 AND link_hash = ?2", id,
                 keys_hash_value(&job->link));
    if (!job->has_link || !db_next(db, row))
        return STORE_NAME_TAKEN;
    if (sqlite3_column_int64(row, 0) <= time(NULL))
        return STORE_LINK_SPENT;
    if (account->banned)
        return STORE_BANNED;
    DB_RUN(db, "UPDATE accounts SET link_expires = 0 WHERE id = ?1", id);
    return add_key(db, job, account, STORE_LINKED);
}

static enum store_verdict log_in(struct db *db, struct account_job *job,
                                 struct store_account *account)
{
    job->answer.key = find_by_key(db, job, &job->key, account);
    if (job->answer.key)
        return account->banned ? STORE_BANNED : STORE_OK;
    if (job->has_pass)
        return use_pass(db, job, account);
    if (!find(db, job->name, account))
        return job->may_create ? create(db, job, account) : STORE_NO_SUCH_NAME;
    enum store_verdict verdict = use_link(db, job, account);
    bool has_no_link = verdict == STORE_NAME_TAKEN || verdict == STORE_LINK_SPENT;
    return has_no_link && keys_was_dropped(db, account->id, &job->key) ? STORE_KEY_DROPPED
                                                                       : verdict;
}

static void load_over(struct db *db, int64_t account, struct score *over)
{
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT over_score, over_rank, over_place FROM accounts WHERE id = ?1",
                 db_int(account));
    if (!db_next(db, row) || !ranking_load(db, sqlite3_column_int64(row, 0), over))
        return;
    over->rank = sqlite3_column_int64(row, 1);
    over->place = sqlite3_column_int64(row, 2);
    /* Rare: the server stopped, or the player came back, before a reader had found it. */
    if (over->rank == 0)
        contest_rank(db, over);
}

static void write_login(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    struct store_account account;
    job->answer = (struct store_account_answer){0};
    enum store_verdict verdict = log_in(db, job, &account);
    job->answer.verdict = verdict;
    if (verdict == STORE_OK || verdict == STORE_CREATED || verdict == STORE_LINKED) {
        job->answer.account = account;
        DB_RUN(db, "UPDATE accounts SET visited = ?2 WHERE id = ?1", db_int(account.id),
               db_int(time(NULL)));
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
    sqlite3_stmt *row = DB_QUERY(
        db, "SELECT name FROM accounts JOIN players ON players.id = player WHERE link_hash = ?1",
        keys_hash_value(&job->link));
    STR_COPY(job->name, db_next(db, row) ? db_column_text(row, 0) : "");
    write_find(base, db);
}

static void write_find_key(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    keys_find_anywhere(db, job->name, &job->key);
    write_find(base, db);
}

/* The job gets no name where its asker's key has ceased to work, or the name is banned. */
static void name_asker(struct db *db, struct account_job *job)
{
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT name FROM accounts JOIN players ON players.id = player"
                                 " WHERE accounts.id = ?1 AND NOT banned",
                                 db_int(keys_account(db, job->asking_key)));
    STR_COPY(job->name, db_next(db, row) ? db_column_text(row, 0) : "");
}

static void write_pass(struct job *base, struct db *db)
{
    struct account_job *job = (struct account_job *)base;
    name_asker(db, job);
    write_find(base, db);
    if (job->answer.verdict != STORE_OK)
        return;
    int64_t account = job->answer.account.id;
    if (job->replace || !keys_has_pass(db, account, NULL))
        job->answer.verdict = add_key(db, job, &job->answer.account, STORE_CREATED);
    else if (!keys_has_pass(db, account, &job->pass))
        job->answer = (struct store_account_answer){.verdict = STORE_WRONG_PASS};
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
        DB_RUN(db, "UPDATE accounts SET banned = ?2, banned_at = ?3 WHERE id = ?1 AND banned != ?2",
               id, db_int(account->banned), db_int(time(NULL)));
        break;
    case STORE_LINK:
        DB_RUN(db, "UPDATE accounts SET link_hash = ?2, link_expires = ?3 WHERE id = ?1", id,
               keys_hash_value(&job->link), db_int(time(NULL) + job->link_seconds));
        break;
    case STORE_RENAME:
        job->answer.verdict = rename_account(db, account, job->new_name);
        break;
    case STORE_RELEASE:
    case STORE_REVOKE:
        if (job->change == STORE_RELEASE)
            DB_RUN(db, "UPDATE accounts SET released = 1, last_run = 0 WHERE id = ?1", id);
        keys_forget_all(db, account->id);
        DB_RUN(db, "UPDATE accounts SET link_hash = NULL WHERE id = ?1", id);
        break;
    }
}

static void write_own_change(struct job *base, struct db *db)
{
    name_asker(db, (struct account_job *)base);
    write_change(base, db);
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
    job->link_seconds = STORE_LINK_SECONDS;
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
    job->key = keys_hash(login->key);
    job->kind = login->kind;
    job->may_create = login->may_create;
    job->has_pass = login->pass != NULL;
    if (job->has_pass)
        job->pass = keys_hash(login->pass);
    job->has_link = login->link_secret != NULL;
    if (job->has_link)
        job->link = keys_hash(login->link_secret);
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
    queue(store, &type, "", done, context)->link = keys_hash(secret);
}

void store_find_key(struct store *store, const char *key, store_account_fn *done, void *context)
{
    static const struct job_type type = {.write = write_find_key, .answer = answer};
    queue(store, &type, "", done, context)->key = keys_hash(key);
}

void store_ensure_pass(struct store *store, const struct store_pass *pass, store_account_fn *done,
                       void *context)
{
    static const struct job_type type = {.write = write_pass, .answer = answer, .synced = true};
    struct account_job *job = queue(store, &type, "", done, context);
    job->asking_key = pass->key;
    job->pass = keys_hash(pass->held);
    job->key = keys_hash(pass->fresh);
    job->kind = STORE_KEY_PASS;
    job->replace = pass->replace;
}

void store_make_link(struct store *store, int64_t key, const char *secret, store_account_fn *done,
                     void *context)
{
    static const struct job_type type = {
        .write = write_own_change, .answer = answer, .synced = true};
    struct account_job *job = queue(store, &type, "", done, context);
    job->asking_key = key;
    job->change = STORE_LINK;
    job->link = keys_hash(secret);
}

static const struct job_type changing = {.write = write_change, .answer = answer, .synced = true};

void store_link_account(struct store *store, const char *name, const char *secret, int64_t seconds,
                        store_account_fn *done, void *context)
{
    struct account_job *job = queue(store, &changing, name, done, context);
    job->change = STORE_LINK;
    job->link = keys_hash(secret);
    job->link_seconds = seconds;
}

void store_change_account(struct store *store, enum store_change change, const char *name,
                          const char *argument, store_account_fn *done, void *context)
{
    struct account_job *job = queue(store, &changing, name, done, context);
    job->change = change;
    if (change == STORE_LINK)
        job->link = keys_hash(argument);
    else if (change == STORE_RENAME)
        STR_COPY(job->new_name, argument);
}

void store_set_last_run(struct store *store, int64_t account, int64_t run)
{
    scheduler_write_sql(store->scheduler,
                        "UPDATE accounts SET last_run = ?2, over_score = 0 WHERE id = ?1", account,
                        run, 0);
}
