/* Scores in columns that share out the width. */
#pragma once

#include "client/ui/draw/pen.h"
#include "common/model/score.h"

/* Whether rows so wide have room for the outcome and the date. */
bool score_rows_are_whole(int columns);

/* Each starts two columns in, and ends the line. */
/* Who won a daily tower, or until when it can be won. */
void score_rows_day(struct pen *pen, const struct score_day *day, int utc_offset_s);
void score_rows_heading(struct pen *pen);
void score_rows_score(struct pen *pen, const struct score *score, int64_t position, bool is_new,
                      int utc_offset_s);
/* The outcome and the date, for where the rows are not whole. */
void score_rows_details(struct pen *pen, const struct score *score, int utc_offset_s);
/* With 0 it has no number. */
void score_rows_empty(struct pen *pen, int64_t rank);
