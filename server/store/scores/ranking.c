#include "server/store/scores/ranking.h"

#include <time.h>

#include "common/base/str.h"
#include "server/store/daily.h"

int64_t ranking_sort_key(const struct score *score)
{
    int64_t xp = score->xp > 0 ? score->xp : 0;
    int64_t kills = score->kills > 0 ? score->kills : 0;
    return -((int64_t)score->won << 62 | xp << 31 | kills);
}

bool ranking_load(struct db *db, int64_t id, struct score *score)
{
    struct daily_calendar calendar = daily_load_calendar(db);
    sqlite3_stmt *row =
        DB_QUERY(db,
                 "SELECT board, name, won, xp, kills, floor, killed_by, datetime, party_size,"
                 " rules_version, kit, campaign, turns, level,"
                 " daily_day <= ?2 AND EXISTS (SELECT 1 FROM stories WHERE score = ?1),"
                 " daily_day <= ?2 AND EXISTS (SELECT 1 FROM replays WHERE score = ?1), cuts,"
                 " server, season, daily_day, last_floor"
                 " FROM scores JOIN players ON players.id = player"
                 " WHERE scores.id = ?1 AND " RANKING_PUBLISHED,
                 db_int(id), db_int(daily_last_closed(&calendar, time(NULL))));
    *score = (struct score){0};
    if (!db_next(db, row))
        return false;
    score->id = id;
    STR_COPY(score->board, db_column_text(row, 0));
    STR_COPY(score->player, db_column_text(row, 1));
    score->won = sqlite3_column_int(row, 2);
    score->xp = sqlite3_column_int(row, 3);
    score->kills = sqlite3_column_int(row, 4);
    score->floor = sqlite3_column_int(row, 5);
    STR_COPY(score->killed_by, db_column_text(row, 6));
    score->datetime = sqlite3_column_int64(row, 7);
    score->party_size = sqlite3_column_int(row, 8);
    score->rules_version = sqlite3_column_int(row, 9);
    STR_COPY(score->kit, db_column_text(row, 10));
    STR_COPY(score->campaign, db_column_text(row, 11));
    score->turns = sqlite3_column_int(row, 12);
    score->level = sqlite3_column_int(row, 13);
    score->has_story = sqlite3_column_int(row, 14);
    score->has_replay = sqlite3_column_int(row, 15);
    score->cuts = sqlite3_column_int(row, 16);
    STR_COPY(score->server, db_column_text(row, 17));
    score->season = sqlite3_column_int(row, 18);
    daily_write_date(sqlite3_column_int(row, 19), score->day);
    score->last_floor = sqlite3_column_int(row, 20);
    return true;
}

bool ranking_has_staged(struct db *db, const char *board)
{
    return str_equal(board, "imported") &&
           DB_NUMBER(db, "SELECT 1 FROM scores INDEXED BY scores_by_import WHERE " RANKING_STAGED
                         " LIMIT 1");
}

void ranking_add_to_total(struct db *db, const char *board, int64_t added)
{
    DB_RUN(db,
           "INSERT INTO board_totals VALUES (?1, ?2) ON CONFLICT DO UPDATE SET total = total + ?2",
           db_text(board), db_int(added));
}
