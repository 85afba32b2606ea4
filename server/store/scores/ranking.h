/* The rows of the leaderboard and their order, on any connection. Private to the store. */
#pragma once

#include "common/model/score.h"
#include "server/store/database/db.h"

/* A condition on `scores`: the row is no part of an unfinished import. */
#define RANKING_PUBLISHED "import <= (SELECT imports FROM counters)"
/* The opposite, in a form that an index serves. */
#define RANKING_STAGED "import > 0 AND import > (SELECT imports FROM counters)"
/* The order of every board. */
#define RANKING_ORDER "place, datetime, id"

/* Winners, then XP, then kills, as one number that sorts the best first. */
int64_t ranking_sort_key(const struct score *score);

/* Fills in all but the rank and the place. False where there is no such score. */
bool ranking_load(struct db *db, int64_t id, struct score *score);
/* Whether a scan of that board needs RANKING_PUBLISHED, which slows it. */
bool ranking_has_staged(struct db *db, const char *board);
/* Adds to a board's total, as scores are published. */
void ranking_add_to_total(struct db *db, const char *board, int64_t added);
