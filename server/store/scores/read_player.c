/* One player's record, across all boards. */
#include "common/base/str.h"
#include "server/store/jobs/reader.h"
#include "server/store/names.h"
#include "server/store/scores/ranking.h"
#include "server/store/scores/read.h"

#define THEIR_SCORES " FROM scores WHERE player = ?1 AND " RANKING_PUBLISHED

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

static void read_games(struct db *db, struct db_value player, struct store_player_page *page)
{
    /* A designed dungeon can give any XP, so a ranked game comes before all others. */
    int64_t best = DB_NUMBER(db,
                             "SELECT id" THEIR_SCORES " ORDER BY board NOT IN ('global', 'daily'),"
                             " " RANKING_ORDER " LIMIT 1",
                             player);
    if (ranking_load(db, best, &page->best))
        page->best.rank = ranking_rank(db, &page->best);

    page->latest.total = page->games;
    sqlite3_stmt *rows =
        DB_QUERY(db, "SELECT id" THEIR_SCORES " ORDER BY datetime DESC, id DESC LIMIT ?2", player,
                 db_int(SCORE_ROWS_DEFAULT));
    while (db_next(db, rows))
        ranking_load(db, sqlite3_column_int64(rows, 0), VEC_PUSH(&page->latest.rows));
}

struct store_status store_read_player(struct store_reader *reader, const char *name,
                                      struct store_player_page *page)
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
    read_games(db, player, page);
    return reader_end(reader, (struct store_status){0});
}
