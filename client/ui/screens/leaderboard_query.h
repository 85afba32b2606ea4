/* The filters of the leaderboard. */
#pragma once

#include "common/base/buf.h"
#include "common/model/score.h"

struct ui;

void leaderboard_filter_open(struct ui *ui);
/* Appends those in force, each after a comma. */
void leaderboard_filter_describe(const struct score_query *query, struct buf *text);
