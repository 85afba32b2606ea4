/* One player's record, across all boards. */
#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/names.h"
#include "server/store/scores/contest.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/read.h"
#include "server/store/season.h"

#define THEIR_SCORES " FROM scores WHERE player = ?1 AND " RANKING_PUBLISHED

enum { NAMES_LISTED_MAX = 12 };

static void read_totals(struct db *db, struct db_value player, struct store_player_page *page)
{
    sqlite3_stmt *row =
        DB_QUERY(db, "SELECT count(*), sum(won), sum(kills), max(floor)" THEIR_SCORES, player);
    if (db_next(db, row)) {
        page->games = sqlite3_column_int(row, 0);
        page->wins = sqlite3_column_int(row, 1);
        page->kills = sqlite3_column_int64(row, 2);
        page->highest_floor = sqlite3_column_int(row, 3);
    }
    row = DB_QUERY(db,
                   "SELECT killed_by, count(*)" THEIR_SCORES " AND NOT won"
                   " AND killed_by NOT IN ('', ?2, ?3)"
                   " GROUP BY 1 ORDER BY 2 DESC, max(datetime) DESC LIMIT 1",
                   player, db_text(SCORE_GAVE_UP), db_text(SCORE_EXPELLED));
    if (db_next(db, row)) {
        STR_COPY(page->nemesis, db_column_text(row, 0));
        page->nemesis_deaths = sqlite3_column_int(row, 1);
    }
}

/* `season` may be 0 for all. */
static void read_best(struct db *db, struct db_value player, int season, struct score *best)
{
    /* A designed dungeon can give any XP, so a ranked game comes before all others. */
    int64_t id = DB_NUMBER(db,
                           "SELECT id" THEIR_SCORES " AND ?2 IN (0, season)"
                           " ORDER BY board NOT IN ('global', 'daily'), " RANKING_ORDER " LIMIT 1",
                           player, db_int(season));
    if (ranking_load(db, id, best))
        contest_rank(db, best);
}

static void read_latest(struct db *db, struct db_value player, int limit, int64_t offset,
                        struct store_player_page *page)
{
    page->latest.total = page->games;
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT id" THEIR_SCORES " ORDER BY datetime DESC, id DESC LIMIT ?2 OFFSET ?3",
                 player, db_int(limit), db_int(offset));
    while (db_next(db, rows))
        ranking_load(db, sqlite3_column_int64(rows, 0), VEC_PUSH(&page->latest.rows));
}

struct store_status store_read_player(struct store_reader *reader, const char *name, int limit,
                                      int64_t offset, struct store_player_page *page)
{
    struct db *db = reader_begin(reader);
    char present[NAME_BYTES];
    if (STR_COPY(present, name)) {
        names_make_current(db, INT64_MAX, present);
        name = present;
    }
    struct db_value player = db_int(names_find_player(db, name));
    sqlite3_stmt *row = DB_QUERY(db, "SELECT name FROM players WHERE id = ?1", player);
    if (!db_next(db, row))
        return reader_end(reader, reader_error("not_found", "Nobody here has that name."));
    STR_COPY(page->name, db_column_text(row, 0));
    read_totals(db, player, page);
    read_best(db, player, 0, &page->best);
    read_best(db, player, SEASON_CURRENT, &page->season_best);
    read_latest(db, player, limit ? limit : SCORE_ROWS_DEFAULT, offset, page);
    return reader_end(reader, (struct store_status){0});
}

struct store_status store_read_names(struct store_reader *reader, const char *search,
                                     struct buf *names)
{
    struct db *db = reader_begin(reader);
    player_ids found = {0};
    names_search(db, search, &found);
    int count = 0;
    for (size_t i = 0; i < found.count && count < NAMES_LISTED_MAX; i++) {
        sqlite3_stmt *row = DB_QUERY(db,
                                     "SELECT name FROM players WHERE id = ?1 AND EXISTS"
                                     " (SELECT 1" THEIR_SCORES " AND board != 'league')",
                                     db_int(found.at[i]));
        if (db_next(db, row)) {
            buf_format(names, "%s\n", db_column_text(row, 0));
            count++;
        }
    }
    VEC_FREE(&found);
    return reader_end(reader, (struct store_status){0});
}
