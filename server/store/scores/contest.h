/* A contest is the part of a board whose scores compete with each other: a season, a day, or a
 * season of one campaign. A score's place is its position there, whatever else a query filters by.
 * The column `place` is older than that word, and is only a key to sort by. Private to the store.
 */
#pragma once

#include "common/model/score.h"
#include "server/store/database/db.h"
#include "server/store/status.h"

/* What is 0 or empty narrows nothing. */
struct contest {
    char board[WORD_BYTES];
    int season;
    int day;
    char campaign[NAME_BYTES];
};

/* The parameters ?1 to ?4 of a statement that contest_write_source() began. */
#define CONTEST_VALUES(contest)                                                                    \
    db_text((contest)->board), db_int((contest)->season), db_int((contest)->day),                  \
        db_text((contest)->campaign)

struct store_status contest_from_query(struct db *db, const struct score_query *query,
                                       struct contest *contest);

/* Appends " FROM scores WHERE ...". A null `index` is the one that has the contest in order. */
void contest_write_source(struct db *db, const struct contest *contest, const char *index,
                          struct buf *sql);
int64_t contest_total(struct db *db, const struct contest *contest);

/* Sets the places of scores of that contest, which are in its order, in one pass over its index. */
void contest_find_places(struct db *db, const struct contest *contest, struct score *scores,
                         size_t count);
/* Sets its rank on its whole board, and its place in its own contest. That takes a count, so the
 * writer should not ask. */
void contest_rank(struct db *db, struct score *score);
