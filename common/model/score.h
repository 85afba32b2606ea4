/* Scores, and the one kind of question that the game, the command line and the web all ask. */
#pragma once

#include "common/base/vec.h"
#include "common/model/field_table.h"
#include "common/model/limits.h"

struct score {
    int64_t id;
    int64_t rank;  /* In the list that was asked for. */
    int64_t place; /* Among all of its board, or of that season, day or campaign. 0 if unknown. */
    char board[WORD_BYTES];
    char player[NAME_BYTES];
    bool won;
    int xp;
    int kills;
    int floor;      /* The highest. */
    int last_floor; /* 0 if unknown. */
    char killed_by[NAME_BYTES];
    int64_t datetime; /* Unix seconds. */
    int party_size;
    int rules_version;
    char kit[WORD_BYTES];
    char campaign[NAME_BYTES];
    int turns;
    int level;
    int cuts;                /* The run's rung of Budget Cuts, or 0. */
    int season;              /* 0 for an import whose file gave none. */
    char day[WORD_BYTES];    /* The date that names its daily tower, or "". */
    char server[NAME_BYTES]; /* On the league's board, the member that sent it. */
    bool has_story;
    bool has_replay;
};

/* Empty fields filter nothing. */
struct score_query {
    /* These four choose who competes, and so decide the places. The rest only pick out rows. */
    char board[WORD_BYTES];    /* "global" where empty. */
    char season[WORD_BYTES];   /* A number, "current" or "all". */
    char day[WORD_BYTES];      /* A date, "today" or "yesterday". */
    char campaign[NAME_BYTES]; /* An id or a name. */

    char player[NAME_BYTES];
    char search[NAME_BYTES]; /* Part of a player's name, with or without accents and punctuation. */
    char kit[NAME_BYTES];    /* An id or a name. */
    char party[WORD_BYTES];  /* "solo" or "party". */
    char cuts[WORD_BYTES];   /* A rung, from 0. */
    char period[WORD_BYTES]; /* "day", "week", "month", "year" or "all". */
    bool best;               /* Each player's best row alone. */
    int limit;               /* SCORE_ROWS_DEFAULT where 0. */
    int64_t offset;
    bool choices; /* The answer is to list what else could be asked for. */
};

/* One daily tower. */
struct score_day {
    char day[WORD_BYTES];
    int64_t turns;  /* When it can no longer be entered. */
    int64_t closes; /* When scores cease to count for it. */
    bool today;
    bool closed;
    int64_t total;
    char winner[NAME_BYTES]; /* Only once it has closed. */
    int winner_xp;
    char previous[WORD_BYTES]; /* The nearest days that have scores, or today. */
    char next[WORD_BYTES];
};

/* A season, a kit or a campaign. */
struct score_choice {
    char id[NAME_BYTES];
    char name[NAME_BYTES];
    int64_t total; /* A season's scores on the board asked for; a campaign's on `custom`. */
};

typedef VEC(struct score_choice) score_choice_list;

struct score_choices {
    score_choice_list seasons; /* The current one first. */
    score_choice_list kits;
    score_choice_list campaigns;
    VEC(struct score_day) days; /* The last few, up to the one asked for, newest first. */
    int cuts_max;               /* The highest rung that any score has. */
    bool has_league;
};

struct score_page {
    int64_t total;
    VEC(struct score) rows;
    int season;             /* The one asked for, or 0. */
    struct score_day daily; /* Likewise, or zeroed. */
    struct score_choices choices;
};

extern const struct field_table score_fields, score_query_fields, score_day_fields,
    score_choice_fields;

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
/* Whether it may leave out some of those who compete, paging aside. */
bool score_query_filters(const struct score_query *query);
bool score_query_seeks_name(const struct score_query *query);
/* The number for a table: a score's rank, or its place where the query seeks a name. */
int64_t score_position(const struct score *score, const struct score_query *query);
/* Fills in what a screen or a page opens on, where the query leaves it open: the current season,
 * today's tower, and on `custom` the first campaign that has scores. */
void score_query_open(struct score_query *query, const struct score_choices *choices);
/* Narrows a query to the board, and the season, day or campaign, in which a score has its place. */
void score_query_follow(struct score_query *query, const struct score *score);
/* Moves to the top of another board, and drops the day and the campaign of the last. */
void score_query_change_board(struct score_query *query, const char *board);

/* The name that goes with an id, or else the id. */
const char *score_choice_name(const score_choice_list *choices, const char *id);
void score_choices_free(struct score_choices *choices);
/* `to` is zeroed, or an earlier copy. */
void score_page_copy(struct score_page *to, const struct score_page *from);
void score_page_free(struct score_page *page);
