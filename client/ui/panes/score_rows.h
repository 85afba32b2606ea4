/* Scores in columns that share out the width. */
#pragma once

#include "client/ui/draw/pen.h"
#include "common/model/score.h"

/* Each starts two columns in, and ends the line. */
void score_rows_heading(struct pen *pen);
void score_rows_score(struct pen *pen, const struct score *score, bool is_new, int utc_offset_s);
void score_rows_empty(struct pen *pen, int64_t rank);
