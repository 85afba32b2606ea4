/* Which scores the leaderboard is to show: the request for them, and the menu of filters. */
#pragma once

#include "common/base/buf.h"
#include "common/model/score.h"

struct ui;

struct leaderboard_query {
    struct score_query wanted;
    bool loading;
    char problem[LINE_BYTES];
};

void leaderboard_query_ask(struct ui *ui, struct leaderboard_query *query);
/* Opens the menu, which changes the query and asks again. */
void leaderboard_query_filter(struct ui *ui, struct leaderboard_query *query);
/* Appends the filters in force, each after a comma. */
void leaderboard_query_describe(const struct score_query *query, struct buf *text);
