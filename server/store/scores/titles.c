#include "server/store/scores/titles.h"

#include "common/base/str.h"
#include "common/text/name.h"
#include "server/store/scores/scores.h"
#include "server/store/state.h"

#define OFFERED_FIRST " ORDER BY position IS NULL, position, name"

enum { TITLES_LISTED_MAX = 200 };

struct titles_job {
    struct job job;
    score_choice_list kits;
    score_choice_list campaigns;
};

static void write_kind(struct db *db, const char *kind, const score_choice_list *titles)
{
    /* Backwards, so that of two with one id the first is kept. */
    for (size_t i = titles->count; i-- > 0;)
        DB_RUN(db, "REPLACE INTO titles VALUES (?1, ?2, ?3, ?4)", db_text(kind),
               db_text(titles->at[i].id), db_text(titles->at[i].name), db_int((int64_t)i));
}

static void write_titles(struct job *base, struct db *db)
{
    const struct titles_job *job = (struct titles_job *)base;
    DB_RUN(db, "UPDATE titles SET position = NULL");
    write_kind(db, TITLE_KIT, &job->kits);
    write_kind(db, TITLE_CAMPAIGN, &job->campaigns);
}

static void release_titles(struct job *base)
{
    struct titles_job *job = (struct titles_job *)base;
    VEC_FREE(&job->kits);
    VEC_FREE(&job->campaigns);
}

void store_put_titles(struct store *store, const struct score_choices *offered)
{
    static const struct job_type type = {.write = write_titles, .release = release_titles};
    struct titles_job *job = job_create(&type, sizeof *job);
    VEC_ASSIGN(&job->kits, &offered->kits);
    VEC_ASSIGN(&job->campaigns, &offered->campaigns);
    scheduler_write(store->scheduler, &job->job);
}

void titles_find(struct db *db, const char *kind, const char *text, char id[static NAME_BYTES])
{
    str_copy(id, NAME_BYTES, text);
    if (!*text || DB_NUMBER(db, "SELECT 1 FROM titles WHERE kind = ?1 AND id = ?2 COLLATE NOCASE",
                            db_text(kind), db_text(text)))
        return;
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT id, name FROM titles WHERE kind = ?1" OFFERED_FIRST, db_text(kind));
    while (db_next(db, rows)) {
        if (name_resembles(db_column_text(rows, 1), text)) {
            str_copy(id, NAME_BYTES, db_column_text(rows, 0));
            return;
        }
    }
}

static void add_rows(struct db *db, sqlite3_stmt *rows, score_choice_list *choices)
{
    while (choices->count < TITLES_LISTED_MAX && db_next(db, rows)) {
        struct score_choice *choice = VEC_PUSH(choices);
        STR_COPY(choice->id, db_column_text(rows, 0));
        STR_COPY(choice->name, db_column_text(rows, 1));
        choice->total = sqlite3_column_int64(rows, 2);
    }
}

void titles_list(struct db *db, int season, struct score_choices *choices)
{
    add_rows(db, DB_QUERY(db, "SELECT id, name, 0 FROM titles WHERE kind = 'kit'" OFFERED_FIRST),
             &choices->kits);
    add_rows(
        db,
        DB_QUERY(db,
                 "SELECT id, name, in_season FROM titles LEFT JOIN (SELECT campaign,"
                 " sum(total) AS ever, sum(total * (?1 IN (0, season))) AS in_season"
                 " FROM contest_totals WHERE board = 'custom' GROUP BY 1) ON campaign = id"
                 " WHERE kind = 'campaign' AND (position IS NOT NULL OR ever > 0)" OFFERED_FIRST,
                 db_int(season)),
        &choices->campaigns);
}
