/* Which scores the leaderboard is to show: the request for them, the ways to other seasons, days
 * and campaigns, and the menu of filters. */
#pragma once

#include "common/base/buf.h"
#include "common/model/score.h"

struct ui;

struct leaderboard_query {
    struct score_query wanted;
    struct score_page page; /* The last answer. */
    /* For a prompt, which has no owner: it is to call leaderboard_query_search(). */
    void (*on_search)(struct ui *ui, const char *text);
    bool loading;
    char problem[LINE_BYTES];
};

void leaderboard_query_ask(struct ui *ui, struct leaderboard_query *query);
/* Keeps an answer. It asks again if it had wanted one campaign, and only now knows of any. */
void leaderboard_query_take(struct ui *ui, struct leaderboard_query *query,
                            const struct score_page *page);

/* Each of these changes the query and asks again. A step is 1 or -1. */
void leaderboard_query_step_board(struct ui *ui, struct leaderboard_query *query, int step);
/* To a later or an earlier day or season, if there is one. */
void leaderboard_query_step_time(struct ui *ui, struct leaderboard_query *query, int step);
void leaderboard_query_next_campaign(struct ui *ui, struct leaderboard_query *query);
void leaderboard_query_search(struct ui *ui, struct leaderboard_query *query, const char *text);
/* This one opens the menu, which does so. */
void leaderboard_query_filter(struct ui *ui, struct leaderboard_query *query);

/* The id of that day or season, or null. */
const char *leaderboard_query_neighbour(const struct leaderboard_query *query, int step);
/* Whether an ending's score has its place in the list that is wanted. */
bool leaderboard_query_holds(const struct leaderboard_query *query, const struct score *score);
/* Appends the season or the day, the campaign and the filters in force, each after a comma. */
void leaderboard_query_describe(const struct leaderboard_query *query, struct buf *text);
