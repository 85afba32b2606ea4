#include "server/store/scores/contest.h"

#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/store/daily.h"
#include "server/store/jobs/reader.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/titles.h"
#include "server/store/season.h"

static bool read_season(const char *text, int *season)
{
    uint64_t number = 0;
    if (str_equal(text, "current"))
        number = SEASON_CURRENT;
    else if (*text && !str_equal(text, "all") &&
             (!str_to_u64(text, &number) || number < 1 || number > SEASON_CURRENT))
        return false;
    *season = (int)number;
    return true;
}

static bool read_day(struct db *db, const char *text, int *day)
{
    static const char *const recent[] = {"today", "yesterday"};
    int ago = str_find(recent, COUNT_OF(recent), text);
    if (ago < 0)
        return !*text || daily_read_date(text, day);
    struct daily_calendar calendar = daily_load_calendar(db);
    *day = daily_today(&calendar, time(NULL)) - ago;
    return true;
}

struct store_status contest_from_query(struct db *db, const struct score_query *query,
                                       struct contest *contest)
{
    *contest = (struct contest){0};
    STR_COPY(contest->board, query->board[0] ? query->board : score_boards[0]);
    if (str_find(score_boards, SCORE_BOARD_COUNT, contest->board) < 0)
        return reader_error("bad_query", "There is no such board. Choose global, daily, casual, "
                                         "custom, imported or league.");
    if (!read_season(query->season, &contest->season))
        return reader_error("bad_query", "\"season\" must be from 1 to %d, or current, or all.",
                            SEASON_CURRENT);
    if (str_equal(contest->board, "imported"))
        contest->season = 0;

    /* The daily board's day is one tower, which the last 24 hours are not. */
    bool is_today =
        !query->day[0] && str_equal(contest->board, "daily") && str_equal(query->period, "day");
    if (!read_day(db, is_today ? "today" : query->day, &contest->day))
        return reader_error("bad_query",
                            "\"day\" must be a date such as 2026-12-25, or today, or yesterday.");
    titles_find(db, TITLE_CAMPAIGN, query->campaign, contest->campaign);
    return (struct store_status){0};
}

/* A partial index serves only a statement that repeats its condition, which `proof` does. With
 * `> 0` there, SQLite would search by that range, and then sort. */
static const char *choose_index(const struct contest *contest, const char **proof)
{
    if (contest->day) {
        *proof = " AND daily_day != 0";
        return "scores_by_day";
    }
    if (!contest->season)
        return "scores_ranked";
    if (contest->campaign[0] && str_equal(contest->board, "custom")) {
        *proof = " AND board = 'custom'";
        return "scores_by_campaign";
    }
    *proof = " AND season != 0";
    return "scores_by_season";
}

static void write_conditions(const struct contest *contest, struct buf *sql)
{
    buf_format(sql, " WHERE board = ?1%s%s%s", contest->season ? " AND season = ?2" : "",
               contest->day ? " AND daily_day = ?3" : "",
               contest->campaign[0] ? " AND campaign = ?4 COLLATE NOCASE" : "");
}

void contest_write_source(struct db *db, const struct contest *contest, const char *index,
                          struct buf *sql)
{
    const char *proof = "";
    buf_format(sql, " FROM scores INDEXED BY %s", index ? index : choose_index(contest, &proof));
    write_conditions(contest, sql);
    buf_add_text(sql, proof);
    if (ranking_has_staged(db, contest->board))
        buf_add_text(sql, " AND " RANKING_PUBLISHED);
}

int64_t contest_total(struct db *db, const struct contest *contest)
{
    bool is_part = contest->season || contest->day || contest->campaign[0];
    struct buf sql = {0};
    if (is_part && str_equal(contest->board, "imported")) {
        /* Only the whole of that board has its total kept. */
        buf_add_text(&sql, "SELECT count(*)");
        contest_write_source(db, contest, NULL, &sql);
    } else {
        buf_format(&sql, "SELECT sum(total) FROM %s", is_part ? "contest_totals" : "board_totals");
        write_conditions(contest, &sql);
    }
    int64_t total = DB_NUMBER(db, sql.bytes, CONTEST_VALUES(contest));
    buf_free(&sql);
    return total;
}

/* SQLite scans by one column much faster than by a row of them, so ties are counted apart. */
void contest_find_places(struct db *db, const struct contest *contest, struct score *scores,
                         size_t count)
{
    struct buf better = {0};
    struct buf tied = {0};
    buf_add_text(&better, "SELECT count(*)");
    contest_write_source(db, contest, NULL, &better);
    buf_format(&tied,
               "%s AND place = ?5 AND datetime BETWEEN ?6 AND ?8"
               " AND (datetime > ?6 OR id >= ?7) AND (datetime < ?8 OR id < ?9)",
               better.bytes);
    buf_add_text(&better, " AND place >= ?5 AND place < ?6");

    /* Each count takes up where the one for the score before it left off. */
    struct {
        int64_t key;
        int64_t datetime;
        int64_t id;
    } last = {.key = INT64_MIN};
    int64_t better_count = 0;
    int64_t tied_count = 0;
    for (struct score *score = scores; count-- > 0; score++) {
        int64_t key = ranking_sort_key(score);
        if (key != last.key) {
            better_count +=
                DB_NUMBER(db, better.bytes, CONTEST_VALUES(contest), db_int(last.key), db_int(key));
            tied_count = 0;
            last.datetime = INT64_MIN;
        }
        tied_count +=
            DB_NUMBER(db, tied.bytes, CONTEST_VALUES(contest), db_int(key), db_int(last.datetime),
                      db_int(last.id), db_int(score->datetime), db_int(score->id));
        score->place = better_count + tied_count + 1;
        last.key = key;
        last.datetime = score->datetime;
        last.id = score->id;
    }
    buf_free(&better);
    buf_free(&tied);
}

void contest_rank(struct db *db, struct score *score)
{
    struct contest contest = {0};
    STR_COPY(contest.board, score->board);
    contest_find_places(db, &contest, score, 1);
    score->rank = score->place;
    if (str_equal(score->board, "imported"))
        return;

    int64_t board_total = contest_total(db, &contest);
    if (!str_equal(score->board, "daily") || !daily_read_date(score->day, &contest.day))
        contest.season = score->season;
    if (str_equal(score->board, "custom"))
        STR_COPY(contest.campaign, score->campaign);
    if (contest_total(db, &contest) < board_total)
        contest_find_places(db, &contest, score, 1);
}
