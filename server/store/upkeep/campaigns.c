#include "server/store/upkeep/campaigns.h"

#include "common/base/str.h"
#include "server/store/database/compress.h"
#include "server/store/state.h"

struct campaign_job {
    struct job job;
    struct store_campaign campaign;
};

static void write_put(struct job *job, struct db *db)
{
    const struct store_campaign *campaign = &((struct campaign_job *)job)->campaign;
    DB_RUN(db, "REPLACE INTO loaded_campaigns VALUES (?1, ?2, ?3, ?4, ?5)", db_text(campaign->id),
           db_text(campaign->hash), db_text(campaign->displaced_hash), db_text(campaign->path),
           db_int(campaign->loaded));
}

void store_put_campaign(struct store *store, const struct store_campaign *campaign)
{
    static const struct job_type type = {.write = write_put, .synced = true};
    struct campaign_job *job = job_create(&type, sizeof *job);
    job->campaign = *campaign;
    scheduler_write(store->scheduler, &job->job);
}

static void write_forget(struct job *job, struct db *db)
{
    DB_RUN(db, "DELETE FROM loaded_campaigns WHERE id = ?1",
           db_text(((struct campaign_job *)job)->campaign.id));
}

void store_forget_campaign(struct store *store, const char *id)
{
    static const struct job_type type = {.write = write_forget, .synced = true};
    struct campaign_job *job = job_create(&type, sizeof *job);
    STR_COPY(job->campaign.id, id);
    scheduler_write(store->scheduler, &job->job);
}

struct found {
    struct store_campaign campaign;
    struct buf bundle;
    bool is_whole;
};

struct load_job {
    struct job job;
    VEC(struct found) found;
    store_campaign_fn *each;
    void *context;
};

static void release_load(struct job *base)
{
    struct load_job *job = (struct load_job *)base;
    VEC_EACH (struct found, found, &job->found)
        buf_free(&found->bundle);
    VEC_FREE(&job->found);
}

static void write_load(struct job *base, struct db *db)
{
    struct load_job *job = (struct load_job *)base;
    release_load(base);
    sqlite3_stmt *rows = DB_QUERY(
        db, "SELECT id, content, displaced, path, loaded FROM loaded_campaigns ORDER BY rowid");
    while (db_next(db, rows)) {
        struct found *found = VEC_PUSH(&job->found);
        STR_COPY(found->campaign.id, db_column_text(rows, 0));
        STR_COPY(found->campaign.hash, db_column_text(rows, 1));
        STR_COPY(found->campaign.displaced_hash, db_column_text(rows, 2));
        STR_COPY(found->campaign.path, db_column_text(rows, 3));
        found->campaign.loaded = sqlite3_column_int64(rows, 4);
        if (base->met_damage)
            continue;
        sqlite3_stmt *content = DB_QUERY(db, "SELECT deflated FROM contents WHERE hash = ?1",
                                         db_text(db_column_text(rows, 1)));
        found->is_whole = db_next(db, content) && decompress_column(content, 0, &found->bundle);
    }
}

static void answer_load(struct job *base, struct store *store)
{
    (void)store;
    const struct load_job *job = (struct load_job *)base;
    VEC_EACH (const struct found, found, &job->found)
        job->each(job->context, &found->campaign, found->is_whole ? &found->bundle : NULL);
}

void store_load_campaigns(struct store *store, store_campaign_fn *each, void *context)
{
    static const struct job_type type = {
        .write = write_load, .answer = answer_load, .release = release_load};
    struct load_job *job = job_create(&type, sizeof *job);
    job->each = each;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
