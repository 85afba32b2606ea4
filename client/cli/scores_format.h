/* A page of scores as text. Each appends whole lines. */
#pragma once

#include "common/base/buf.h"
#include "common/model/score.h"

struct scores_table_style {
    bool colour;
    bool local; /* They are a local game's. */
};

/* Dates are in the local time zone. */
void scores_format_table(struct buf *out, const struct score_query *query,
                         const struct score_page *page, struct scores_table_style style);
/* What a query can ask for. */
void scores_format_choices(struct buf *out, const struct score_choices *choices);
void scores_format_csv(struct buf *out, const struct score_page *page);
/* As `mischief-server admin import-scores` reads it. */
void scores_format_highscores(struct buf *out, const struct score_page *page);
