/* Scores, and the one kind of question that the game, the command line and the web all ask. */
#pragma once

#include "common/base/vec.h"
#include "common/model/field_table.h"
#include "common/model/limits.h"

struct score {
    int64_t id;
    int64_t rank;
    char board[WORD_BYTES];
    char player[NAME_BYTES];
    bool won;
    int xp;
    int kills;
    int floor;
    char killed_by[NAME_BYTES];
    int64_t datetime; /* Unix seconds. */
    int party_size;
    int rules_version;
    char kit[WORD_BYTES];
    char campaign[NAME_BYTES];
    int turns;
    int level;
    int cuts;                /* The run's rung of Budget Cuts, or 0. */
    char server[NAME_BYTES]; /* On the league's board, the member that sent it. */
    bool has_story;
    bool has_replay;
};

/* Empty fields filter nothing. */
struct score_query {
    char board[WORD_BYTES]; /* "global" where empty. */
    char player[NAME_BYTES];
    char kit[WORD_BYTES];
    char party[WORD_BYTES]; /* "solo" or "party". */
    char campaign[NAME_BYTES];
    char period[WORD_BYTES]; /* "day", "week", "month", "year" or "all". */
    bool best;               /* Each player's best row alone. */
    int limit;               /* SCORE_ROWS_DEFAULT where 0. */
    int64_t offset;
};

struct score_page {
    int64_t total;
    VEC(struct score) rows;
};

extern const struct field_table score_fields, score_query_fields;

/* The words that a query may use. The first board and the first period are the defaults. */
enum { SCORE_BOARD_COUNT = 6, SCORE_PARTY_COUNT = 2, SCORE_PERIOD_COUNT = 5 };
/* Each ends with a null that its count leaves out. */
extern const char *const score_boards[SCORE_BOARD_COUNT + 1];
extern const char *const score_parties[SCORE_PARTY_COUNT + 1];
extern const char *const score_periods[SCORE_PERIOD_COUNT + 1];

/* What `killed_by` says of a character that nothing killed. */
#define SCORE_GAVE_UP "Gave up"
#define SCORE_EXPELLED "Removed from the party"

/* How it ended, for a table: "Won", "Survived", "Gave up" or "Killed by Tough Mouse". */
void score_outcome(const struct score *score, char *text, size_t capacity);
/* Whether it may leave out some of its board, paging aside. */
bool score_query_filters(const struct score_query *query);
