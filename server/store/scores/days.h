/* Each daily tower as a contest: its times, its winner and its neighbours. Private to the store. */
#pragma once

#include "common/model/score.h"
#include "server/store/database/db.h"

void days_describe(struct db *db, int day, struct score_day *described);
/* The last few that have scores, up to `last`, which may be 0 for today. */
void days_list(struct db *db, int last, struct score_choices *choices);
