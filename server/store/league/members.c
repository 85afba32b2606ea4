#include "server/store/league/members.h"

#include <openssl/sha.h>
#include <time.h>

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/league/board.h"
#include "server/store/scores/ranking.h"
#include "server/store/state.h"

/* The league's own server has an empty hash, which no key can give. */
#define SELECT_MEMBERS                                                                             \
    "SELECT id, name, joined, seen, length(key_hash) = 0,"                                         \
    " (SELECT count(*) FROM scores WHERE server = name AND server != '')"                          \
    " FROM league_members WHERE NOT removed AND (?1 = '' OR folded = ?1) ORDER BY id"

enum { NUMBER_BYTES = sizeof " 1000" };

struct member_job {
    struct job job;
    uint8_t key_hash[SHA256_DIGEST_LENGTH];
    size_t key_hash_size;
    uint8_t former_hash[SHA256_DIGEST_LENGTH]; /* Or zeroed. */
    char name[NAME_BYTES];
    bool is_invited;
    enum store_membership result;
    struct store_member member;
    store_member_fn *done;
    void *context;
};

static void answer_member(struct job *base, struct store *store)
{
    (void)store;
    const struct member_job *job = (struct member_job *)base;
    job->done(job->context, job->result, &job->member);
}

/* Gives the member the first free one of "Lab", "Lab 2", "Lab 3"... */
static void give_name(struct db *db, struct store_member *member, const char *asked)
{
    char stem[NAME_BYTES - NUMBER_BYTES];
    STR_COPY(stem, asked);
    /* One that is all invisible could not be listed, or typed to remove it. */
    char *visible = name_key(stem);
    if (!*visible)
        STR_COPY(stem, "Server");
    free(visible);
    STR_COPY(member->name, stem);
    for (int number = 2;; number++) {
        char *key = name_key(member->name);
        int changed =
            DB_RUN(db,
                   "UPDATE OR IGNORE league_members SET name = ?2, folded = ?3,"
                   " asked_name = ?4 WHERE id = ?1",
                   db_int(member->id), db_text(member->name), db_text(key), db_text(asked));
        free(key);
        if (changed || db->error)
            return;
        STR_FORMAT(member->name, "%s %d", stem, number);
    }
}

static enum store_membership join(struct db *db, struct member_job *job)
{
    if (!job->is_invited)
        return STORE_MEMBER_UNKNOWN;
    if (DB_NUMBER(db, "SELECT count(*) FROM league_members WHERE NOT removed") >= STORE_MEMBERS_MAX)
        return STORE_MEMBER_NO_ROOM;
    /* No name folds to a line feed, so that can stand in until it has one. */
    DB_RUN(db,
           "INSERT INTO league_members (key_hash, name, folded, asked_name, joined, seen)"
           " VALUES (?1, '', char(10), '', ?2, ?2)",
           db_blob(job->key_hash, job->key_hash_size), db_int(time(NULL)));
    job->member.id = sqlite3_last_insert_rowid(db->handle);
    give_name(db, &job->member, job->name);
    return STORE_MEMBER_JOINED;
}

static enum store_membership admit(struct db *db, struct member_job *job)
{
    struct store_member *member = &job->member;
    struct db_value key = db_blob(job->key_hash, job->key_hash_size);
    if (job->is_invited)
        DB_RUN(db,
               "UPDATE OR IGNORE league_members SET key_hash = ?1, revoked = 0"
               " WHERE key_hash = ?2 AND key_hash != ?1",
               key, db_blob(job->former_hash, sizeof job->former_hash));
    sqlite3_stmt *row = DB_QUERY(db,
                                 "SELECT id, name, removed, asked_name = ?2, revoked FROM "
                                 "league_members WHERE key_hash = ?1",
                                 key, db_text(job->name));
    if (!db_next(db, row))
        return join(db, job);
    if (sqlite3_column_int(row, 2))
        return STORE_MEMBER_REMOVED;
    if (sqlite3_column_int(row, 4))
        return STORE_MEMBER_UNKNOWN;
    member->id = sqlite3_column_int64(row, 0);
    STR_COPY(member->name, db_column_text(row, 1));
    if (!sqlite3_column_int(row, 3)) {
        struct store_member before = *member;
        give_name(db, member, job->name);
        board_rename_server(db, before.name, member->name);
    }
    DB_RUN(db, "UPDATE league_members SET seen = ?2 WHERE id = ?1", db_int(member->id),
           db_int(time(NULL)));
    return STORE_MEMBER_OK;
}

static void write_admission(struct job *base, struct db *db)
{
    struct member_job *job = (struct member_job *)base;
    job->result = admit(db, job);
}

static struct member_job *make_job(const struct job_type *type, const char *name,
                                   store_member_fn *done, void *context)
{
    struct member_job *job = job_create(type, sizeof *job);
    STR_COPY(job->name, name);
    job->done = done;
    job->context = context;
    return job;
}

void store_admit_member(struct store *store, const struct store_applicant *applicant,
                        store_member_fn *done, void *context)
{
    static const struct job_type type = {.write = write_admission, .answer = answer_member};
    struct member_job *job = make_job(&type, applicant->name, done, context);
    job->is_invited = applicant->is_invited;
    if (applicant->former_hash)
        memcpy(job->former_hash, applicant->former_hash, sizeof job->former_hash);
    if (applicant->key) {
        SHA256(applicant->key, STORE_MEMBER_KEY_BYTES, job->key_hash);
        job->key_hash_size = sizeof job->key_hash;
    }
    scheduler_write(store->scheduler, &job->job);
}

/* An empty name finds all. */
static void find_members(struct db *db, const char *name, struct store_roll *roll)
{
    char *key = name_key(name);
    for (sqlite3_stmt *rows = DB_QUERY(db, SELECT_MEMBERS, db_text(key)); db_next(db, rows);) {
        struct store_member *member = VEC_PUSH(&roll->members);
        *member = (struct store_member){.id = sqlite3_column_int64(rows, 0),
                                        .joined = sqlite3_column_int64(rows, 2),
                                        .seen = sqlite3_column_int64(rows, 3),
                                        .is_home = sqlite3_column_int(rows, 4),
                                        .scores = sqlite3_column_int64(rows, 5)};
        STR_COPY(member->name, db_column_text(rows, 1));
    }
    free(key);
}

static void free_roll(struct store_roll *roll)
{
    VEC_FREE(&roll->members);
    VEC_FREE(&roll->scores);
}

static void write_removal(struct job *base, struct db *db)
{
    struct member_job *job = (struct member_job *)base;
    struct store_roll roll = {0};
    find_members(db, job->name, &roll);
    job->member =
        *job->name && roll.members.count == 1 ? roll.members.at[0] : (struct store_member){0};
    free_roll(&roll);
    job->result = !job->member.id       ? STORE_MEMBER_UNKNOWN
                  : job->member.is_home ? STORE_MEMBER_IS_HOME
                                        : STORE_MEMBER_OK;
    if (job->result != STORE_MEMBER_OK)
        return;
    DB_RUN(db, "DELETE FROM scores WHERE server = ?1 AND server != ''", db_text(job->member.name));
    DB_RUN(db, "UPDATE league_members SET removed = 1 WHERE id = ?1", db_int(job->member.id));
}

void store_remove_member(struct store *store, const char *name, store_member_fn *done,
                         void *context)
{
    static const struct job_type type = {
        .write = write_removal, .answer = answer_member, .synced = true};
    scheduler_write(store->scheduler, &make_job(&type, name, done, context)->job);
}

void store_forget_removed_members(struct store *store)
{
    scheduler_write_sql(store->scheduler, "DELETE FROM league_members WHERE removed", 0, 0, 0);
}

static void write_disbanding(struct job *job, struct db *db)
{
    (void)job;
    db_script(db, "DELETE FROM scores WHERE server != ''; DELETE FROM league_members;"
                  " DELETE FROM league_runs; DELETE FROM league_changes");
}

void store_disband_league(struct store *store)
{
    static const struct job_type type = {.write = write_disbanding};
    scheduler_write(store->scheduler, job_create(&type, sizeof(struct job)));
}

struct roll_job {
    struct job job;
    char name[NAME_BYTES];
    int score_count;
    struct store_roll roll;
    store_roll_fn *done;
    void *context;
};

static void release_roll(struct job *job)
{
    free_roll(&((struct roll_job *)job)->roll);
}

static void write_roll(struct job *base, struct db *db)
{
    struct roll_job *job = (struct roll_job *)base;
    struct store_roll *roll = &job->roll;
    release_roll(base);
    find_members(db, job->name, roll);
    if (!roll->members.count)
        return;
    sqlite3_stmt *rows =
        DB_QUERY(db,
                 "SELECT id FROM scores INDEXED BY scores_by_server WHERE server != ''"
                 " AND (?1 = '' OR server = ?1) ORDER BY id DESC LIMIT ?2",
                 db_text(*job->name ? roll->members.at[0].name : ""), db_int(job->score_count));
    while (db_next(db, rows))
        ranking_load(db, sqlite3_column_int64(rows, 0), VEC_PUSH(&roll->scores));
}

static void answer_roll(struct job *base, struct store *store)
{
    (void)store;
    const struct roll_job *job = (struct roll_job *)base;
    job->done(job->context, &job->roll);
}

void store_list_members(struct store *store, const char *name, int score_count, store_roll_fn *done,
                        void *context)
{
    static const struct job_type type = {
        .write = write_roll, .answer = answer_roll, .release = release_roll};
    struct roll_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->name, name);
    job->score_count = score_count;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
