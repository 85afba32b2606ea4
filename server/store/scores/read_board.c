/* The one query behind every table of scores. */
#include <time.h>

#include "common/base/str.h"
#include "server/store/daily.h"
#include "server/store/jobs/reader.h"
#include "server/store/names.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/read.h"

/* A query, with its names and words resolved. */
struct search {
    const struct score_query *query;
    const char *board;
    int64_t limit;
    int64_t player;
    int64_t since;
    int today;
    struct buf filters; /* SQL, on the parameters of start_scan(). */
};

static struct store_status check(const struct score_query *query)
{
    if (query->board[0] && str_find(score_boards, SCORE_BOARD_COUNT, query->board) < 0)
        return reader_error("bad_query",
                            "There is no such board. Choose global, daily, casual, custom, "
                            "imported or league.");
    if (query->party[0] && str_find(score_parties, SCORE_PARTY_COUNT, query->party) < 0)
        return reader_error("bad_query", "\"party\" must be solo or party.");
    if (query->period[0] && str_find(score_periods, SCORE_PERIOD_COUNT, query->period) < 0)
        return reader_error("bad_query", "\"period\" must be day, week, month, year or all.");
    if (query->limit < 0 || query->limit > SCORE_ROWS_MAX)
        return reader_error("bad_query",
                            "\"limit\" must be from 1 to %d. Use \"offset\" for further pages.",
                            SCORE_ROWS_MAX);
    if (query->offset < 0)
        return reader_error("bad_query", "\"offset\" must be 0 or more.");
    return (struct store_status){0};
}

static void choose_period(struct db *db, struct search *search)
{
    static const int64_t days[SCORE_PERIOD_COUNT] = {0, 1, 7, 30, 365};
    int period = str_find(score_periods, SCORE_PERIOD_COUNT, search->query->period);
    if (period <= 0)
        return;
    int64_t now = time(NULL);
    struct daily_calendar calendar = daily_load_calendar(db);
    search->today = daily_today(&calendar, now);
    search->since = now - days[period] * 24 * 60 * 60;
    /* The daily board's day is one tower, which the last 24 hours are not. */
    bool one_tower = days[period] == 1 && str_equal(search->board, "daily");
    buf_add_text(&search->filters, one_tower ? " AND daily_day = ?8" : " AND datetime >= ?7");
}

static void choose_filters(struct db *db, struct search *search)
{
    const struct score_query *query = search->query;
    struct buf *filters = &search->filters;
    if (query->player[0]) {
        search->player = names_find_player(db, query->player);
        buf_add_text(filters, " AND player = ?4");
    }
    if (query->kit[0])
        buf_add_text(filters, " AND kit = ?5 COLLATE NOCASE");
    if (query->campaign[0])
        buf_add_text(filters, " AND campaign = ?6 COLLATE NOCASE");
    if (query->party[0])
        buf_add_text(filters, str_equal(query->party, "solo") ? " AND party_size <= 1"
                                                              : " AND party_size > 1");
    choose_period(db, search);
}

/* Yields the id and the player of each match, best first, straight from an index. */
static sqlite3_stmt *start_scan(struct db *db, const struct search *search, int64_t limit,
                                int64_t offset)
{
    const struct score_query *query = search->query;
    struct buf sql = {0};
    buf_format(&sql,
               "SELECT id, player FROM scores INDEXED BY %s WHERE board = ?1%s%s"
               " ORDER BY " RANKING_ORDER " LIMIT ?2 OFFSET ?3",
               query->player[0] ? "scores_by_player" : "scores_ranked",
               ranking_has_staged(db, search->board) ? " AND " RANKING_PUBLISHED : "",
               buf_text(&search->filters));
    sqlite3_stmt *rows =
        DB_QUERY(db, sql.bytes, db_text(search->board), db_int(limit), db_int(offset),
                 db_int(search->player), db_text(query->kit), db_text(query->campaign),
                 db_int(search->since), db_int(search->today));
    buf_free(&sql);
    return rows;
}

static void add_row(struct db *db, sqlite3_stmt *rows, int64_t offset, struct score_page *page)
{
    struct score *score = VEC_PUSH(&page->rows);
    ranking_load(db, sqlite3_column_int64(rows, 0), score);
    score->rank = offset + (int64_t)page->rows.count;
}

/* A whole board knows its total, so its first page costs the same at any size. */
static void read_whole(struct db *db, const struct search *search, struct score_page *page)
{
    page->total =
        DB_NUMBER(db, "SELECT total FROM board_totals WHERE board = ?1", db_text(search->board));
    sqlite3_stmt *rows = start_scan(db, search, search->limit, search->query->offset);
    while (db_next(db, rows))
        add_row(db, rows, search->query->offset, page);
}

/* One pass counts the matches and picks out the page. */
static void read_filtered(struct db *db, const struct search *search, struct score_page *page)
{
    const struct score_query *query = search->query;
    size_t players = query->best ? (size_t)DB_NUMBER(db, "SELECT max(id) FROM players") + 1 : 0;
    bool *seen = mem_alloc(players, sizeof *seen);
    sqlite3_stmt *rows = start_scan(db, search, -1, 0);
    while (db_next(db, rows)) {
        size_t player = query->best ? (size_t)sqlite3_column_int64(rows, 1) : 0;
        if (player < players) {
            if (seen[player])
                continue;
            seen[player] = true;
        }
        if (page->total++ >= query->offset && (int64_t)page->rows.count < search->limit)
            add_row(db, rows, query->offset, page);
    }
    free(seen);
}

struct store_status store_read_scores(struct store_reader *reader, const struct score_query *query,
                                      struct score_page *page)
{
    struct store_status status = check(query);
    if (status.code)
        return status;
    struct search search = {.query = query,
                            .board = query->board[0] ? query->board : score_boards[0],
                            .limit = query->limit ? query->limit : SCORE_ROWS_DEFAULT};
    struct db *db = reader_begin(reader);
    choose_filters(db, &search);
    if (score_query_filters(query) || query->campaign[0])
        read_filtered(db, &search, page);
    else
        read_whole(db, &search, page);
    buf_free(&search.filters);
    return reader_end(reader, status);
}
