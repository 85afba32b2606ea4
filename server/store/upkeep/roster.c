#include "server/store/upkeep/roster.h"

#include <time.h>

#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/names.h"
#include "server/store/scores/ranking.h"
#include "server/store/state.h"

struct roster_job {
    struct job job;
    char name[NAME_BYTES];
    struct store_status status;
    store_roster roster;
    store_roster_fn *done;
    void *context;
};

static void load_devices(struct db *db, struct store_roster_entry *entry)
{
    sqlite3_stmt *rows = DB_QUERY(db,
                                  "SELECT id, kind, made, used FROM keys WHERE account = ?1"
                                  " AND NOT dropped AND kind BETWEEN 0 AND ?2 ORDER BY id",
                                  db_int(entry->id), db_int(STORE_KEY_PASS));
    while (db_next(db, rows))
        *VEC_PUSH(&entry->devices) =
            (struct store_device){.id = sqlite3_column_int64(rows, 0),
                                  .kind = (enum store_key_kind)sqlite3_column_int(rows, 1),
                                  .made = sqlite3_column_int64(rows, 2),
                                  .used = sqlite3_column_int64(rows, 3)};
}

static void read_roster(struct job *base, struct store_reader *reader)
{
    struct roster_job *job = (struct roster_job *)base;
    struct db *db = reader_begin(reader);
    struct db_value player = db_int(names_find_player(db, job->name));
    sqlite3_stmt *rows =
        DB_QUERY(db,
                 "SELECT a.id, name, banned, banned_at, visited,"
                 " iif(link_hash IS NOT NULL AND link_expires > ?3, link_expires, 0),"
                 " (SELECT count(*) FROM characters JOIN runs ON runs.id = run"
                 " WHERE account = a.id AND ended = 0 AND NOT finished),"
                 " (SELECT count(*) FROM scores WHERE player = a.player AND " RANKING_PUBLISHED ")"
                 " FROM accounts AS a JOIN players ON players.id = a.player"
                 " WHERE NOT released AND (?1 = '' OR a.player = ?2) ORDER BY folded",
                 db_text(job->name), player, db_int(time(NULL)));
    while (db_next(db, rows)) {
        struct store_roster_entry *entry = VEC_PUSH(&job->roster);
        *entry = (struct store_roster_entry){.id = sqlite3_column_int64(rows, 0),
                                             .banned = sqlite3_column_int(rows, 2),
                                             .banned_at = sqlite3_column_int64(rows, 3),
                                             .visited = sqlite3_column_int64(rows, 4),
                                             .link_expires = sqlite3_column_int64(rows, 5),
                                             .unfinished_runs = sqlite3_column_int64(rows, 6),
                                             .scores = sqlite3_column_int64(rows, 7)};
        STR_COPY(entry->name, db_column_text(rows, 1));
        load_devices(db, entry);
    }
    job->status = reader_end(reader, (struct store_status){0});
}

static void answer_roster(struct job *base, struct store *store)
{
    (void)store;
    const struct roster_job *job = (struct roster_job *)base;
    job->done(job->context, &job->status, &job->roster);
}

static void release_roster(struct job *base)
{
    struct roster_job *job = (struct roster_job *)base;
    VEC_EACH (struct store_roster_entry, entry, &job->roster)
        VEC_FREE(&entry->devices);
    VEC_FREE(&job->roster);
}

void store_query_roster(struct store *store, const char *name, store_roster_fn *done, void *context)
{
    static const struct job_type type = {
        .read = read_roster, .answer = answer_roster, .release = release_roster, .urgent = true};
    struct roster_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->name, name);
    job->done = done;
    job->context = context;
    scheduler_read(store->scheduler, &job->job);
}

struct revocation_job {
    struct job job;
    char name[NAME_BYTES];
    int64_t device;
    struct store_revocation revocation;
    store_revocation_fn *done;
    void *context;
};

static void write_revocation(struct job *base, struct db *db)
{
    struct revocation_job *job = (struct revocation_job *)base;
    struct db_value account =
        db_int(DB_NUMBER(db, "SELECT id FROM accounts WHERE player = ?1 AND NOT released",
                         db_int(names_find_player(db, job->name))));
    job->revocation = (struct store_revocation){0};
    if (!DB_RUN(db, "DELETE FROM keys WHERE id = ?2 AND account = ?1 AND NOT dropped", account,
                db_int(job->device)))
        return;
    DB_RUN(db, "UPDATE accounts SET link_hash = NULL WHERE id = ?1", account);
    job->revocation.account = account.number;
    job->revocation.pass = DB_NUMBER(db, "SELECT id FROM keys WHERE account = ?1 AND kind = ?2",
                                     account, db_int(STORE_KEY_PASS));
}

static void answer_revocation(struct job *base, struct store *store)
{
    (void)store;
    const struct revocation_job *job = (struct revocation_job *)base;
    job->done(job->context, job->revocation);
}

void store_revoke_device(struct store *store, const char *name, int64_t device,
                         store_revocation_fn *done, void *context)
{
    static const struct job_type type = {
        .write = write_revocation, .answer = answer_revocation, .synced = true};
    struct revocation_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->name, name);
    job->device = device;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}

static void write_revoking_all(struct job *job, struct db *db)
{
    (void)job;
    db_script(db, "DELETE FROM keys; UPDATE accounts SET link_hash = NULL;"
                  " UPDATE league_members SET revoked = 1 WHERE length(key_hash) > 0");
}

void store_revoke_all(struct store *store)
{
    static const struct job_type type = {.write = write_revoking_all, .synced = true};
    scheduler_write(store->scheduler, job_create(&type, sizeof(struct job)));
}
