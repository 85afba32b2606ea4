#include "server/store/league/days.h"

#include <inttypes.h>

#include "common/base/str.h"
#include "server/store/settings.h"
#include "server/store/state.h"

/* Its value is pairs of a day and a seed, with spaces between. */
#define SEEDS_KEY "leagueSeeds"

static bool find_seed(const struct store *store, int day, uint64_t *seed)
{
    const char *text = store_setting_text(store, SEEDS_KEY);
    for (char *rest; *text; text = rest) {
        long found = strtol(text, &rest, 10);
        *seed = strtoull(rest, &rest, 10);
        if (rest == text)
            break;
        if (found == day)
            return true;
    }
    return false;
}

uint64_t store_shared_daily_seed(const struct store *store, int day)
{
    uint64_t seed;
    return find_seed(store, day, &seed) ? seed : store_daily_seed(store, day);
}

struct learning_job {
    struct job job;
    struct store_day_seed offered[STORE_LEAGUE_DAYS];
    bool is_entered[STORE_LEAGUE_DAYS];
};

static void find_entered(struct job *base, struct db *db)
{
    struct learning_job *job = (struct learning_job *)base;
    for (int i = 0; i < STORE_LEAGUE_DAYS; i++)
        job->is_entered[i] = DB_NUMBER(db, "SELECT 1 FROM accounts WHERE daily_day = ?1 LIMIT 1",
                                       db_int(job->offered[i].day));
}

static void keep_seeds(struct job *base, struct store *store)
{
    const struct learning_job *job = (struct learning_job *)base;
    /* The day before stays, since this server's clock may be behind the league's. */
    int before = job->offered[0].day - 1;
    struct buf text = {0};
    buf_format(&text, "%d %" PRIu64, before, store_shared_daily_seed(store, before));
    for (int i = 0; i < STORE_LEAGUE_DAYS; i++) {
        int day = job->offered[i].day;
        buf_format(&text, " %d %" PRIu64, day,
                   job->is_entered[i] ? store_shared_daily_seed(store, day) : job->offered[i].seed);
    }
    store_change_setting(store, SEEDS_KEY, buf_text(&text));
    buf_free(&text);
}

void store_learn_daily_seeds(struct store *store,
                             const struct store_day_seed offered[static STORE_LEAGUE_DAYS])
{
    static const struct job_type type = {.write = find_entered, .answer = keep_seeds};
    bool is_news = false;
    for (int i = 0; i < STORE_LEAGUE_DAYS; i++)
        is_news |= store_shared_daily_seed(store, offered[i].day) != offered[i].seed;
    if (!is_news)
        return;
    struct learning_job *job = job_create(&type, sizeof *job);
    memcpy(job->offered, offered, sizeof job->offered);
    scheduler_write(store->scheduler, &job->job);
}

void store_replace_daily_secret(struct store *store, int today)
{
    char kept[LINE_BYTES];
    STR_FORMAT(kept, "%d %" PRIu64 " %d %" PRIu64, today - 1,
               store_shared_daily_seed(store, today - 1), today,
               store_shared_daily_seed(store, today));
    store_set_setting(store, SEEDS_KEY, kept);
    store_reseed_days(store);
}
