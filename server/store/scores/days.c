#include "server/store/scores/days.h"

#include <time.h>

#include "common/base/str.h"
#include "server/store/daily.h"
#include "server/store/scores/contest.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/scores.h"
#include "server/store/state.h"

#define PLAYED_DAYS " FROM contest_totals WHERE board = 'daily' AND total > 0"

enum { DAYS_LISTED = 7 };

/* 0 where there is none. */
static int played_before(struct db *db, int day)
{
    return (int)DB_NUMBER(db, "SELECT max(daily_day)" PLAYED_DAYS " AND daily_day < ?1",
                          db_int(day));
}

static void name_winner(struct db *db, const struct contest *contest, struct score_day *described)
{
    struct buf sql = {0};
    buf_add_text(&sql, "SELECT id");
    contest_write_source(db, contest, NULL, &sql);
    buf_add_text(&sql, " ORDER BY " RANKING_ORDER " LIMIT 1");
    struct score best;
    if (ranking_load(db, DB_NUMBER(db, sql.bytes, CONTEST_VALUES(contest)), &best)) {
        STR_COPY(described->winner, best.player);
        described->winner_xp = best.xp;
    }
    buf_free(&sql);
}

void days_describe(struct db *db, int day, struct score_day *described)
{
    struct daily_calendar calendar = daily_load_calendar(db);
    int64_t now = time(NULL);
    int today = daily_today(&calendar, now);
    struct contest contest = {"daily", .day = day};
    *described = (struct score_day){.turns = daily_turns(&calendar, day),
                                    .closes = daily_closes(&calendar, day),
                                    .today = day == today,
                                    .closed = daily_is_closed(&calendar, day, now),
                                    .total = contest_total(db, &contest)};
    daily_write_date(day, described->day);
    if (described->closed)
        name_winner(db, &contest, described);

    daily_write_date(day > today ? today : played_before(db, day), described->previous);
    int next =
        (int)DB_NUMBER(db, "SELECT min(daily_day)" PLAYED_DAYS " AND daily_day > ?1", db_int(day));
    if (day < today)
        daily_write_date(next && next < today ? next : today, described->next);
}

void days_list(struct db *db, int last, struct score_choices *choices)
{
    struct daily_calendar calendar = daily_load_calendar(db);
    int day = played_before(db, (last ? last : daily_today(&calendar, time(NULL))) + 1);
    for (; day && choices->days.count < DAYS_LISTED; day = played_before(db, day))
        days_describe(db, day, VEC_PUSH(&choices->days));
}

struct closing_job {
    struct job job;
    int last;
    int day;
    struct score_day described;
    store_day_fn *done;
    void *context;
};

/* On the writer, so that it sees a score of the last second, which may not have committed. */
static void find_winner(struct job *base, struct db *db)
{
    struct closing_job *job = (struct closing_job *)base;
    job->day = played_before(db, job->last + 1);
    days_describe(db, job->day, &job->described);
}

static void answer_closing(struct job *base, struct store *store)
{
    const struct closing_job *job = (struct closing_job *)base;
    bool is_news = job->described.winner[0] && job->day > store_calendar(store).closed_day;
    if (is_news)
        store_set_daily_closed(store, job->day);
    job->done(job->context, is_news ? &job->described : NULL);
}

void store_close_days(struct store *store, int last, store_day_fn *done, void *context)
{
    static const struct job_type type = {.write = find_winner, .answer = answer_closing};
    struct closing_job *job = job_create(&type, sizeof *job);
    job->last = last;
    job->done = done;
    job->context = context;
    scheduler_write(store->scheduler, &job->job);
}
