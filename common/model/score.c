#include "common/model/score.h"

#include "common/base/str.h"

static const struct field score_field_rows[] = {
    FIELD(struct score, id, "id"),
    FIELD(struct score, rank, "rank"),
    FIELD(struct score, board, "board"),
    FIELD(struct score, player, "player"),
    FIELD(struct score, won, "won"),
    FIELD(struct score, xp, "xp"),
    FIELD(struct score, kills, "kills"),
    FIELD(struct score, floor, "floor"),
    FIELD(struct score, killed_by, "killedBy"),
    FIELD(struct score, datetime, "datetime"),
    FIELD(struct score, party_size, "partySize"),
    FIELD(struct score, rules_version, "rulesVersion"),
    FIELD_OPTIONAL(struct score, kit, "kit"),
    FIELD_OPTIONAL(struct score, campaign, "campaign"),
    FIELD_OPTIONAL(struct score, turns, "turns"),
    FIELD_OPTIONAL(struct score, level, "level"),
    FIELD_OPTIONAL(struct score, cuts, "cuts"),
    FIELD_OPTIONAL(struct score, server, "server"),
    FIELD_OPTIONAL(struct score, has_story, "story"),
    FIELD_OPTIONAL(struct score, has_replay, "replay"),
};

static const struct field score_query_field_rows[] = {
    FIELD_OPTIONAL(struct score_query, board, "board"),
    FIELD_OPTIONAL(struct score_query, player, "player"),
    FIELD_OPTIONAL(struct score_query, kit, "kit"),
    FIELD_OPTIONAL(struct score_query, party, "party"),
    FIELD_OPTIONAL(struct score_query, campaign, "campaign"),
    FIELD_OPTIONAL(struct score_query, period, "period"),
    FIELD_OPTIONAL(struct score_query, best, "best"),
    FIELD_OPTIONAL(struct score_query, limit, "limit"),
    FIELD_OPTIONAL(struct score_query, offset, "offset"),
};

const struct field_table score_fields = FIELD_TABLE(struct score, score_field_rows);
const struct field_table score_query_fields =
    FIELD_TABLE(struct score_query, score_query_field_rows);

const char *const score_boards[] = {"global",   "daily",  "casual", "custom",
                                    "imported", "league", NULL};
const char *const score_parties[] = {"solo", "party", NULL};
const char *const score_periods[] = {"all", "day", "week", "month", "year", NULL};

void score_outcome(const struct score *score, char *text, size_t capacity)
{
    if (score->won)
        str_copy(text, capacity, "Won");
    else if (!score->killed_by[0])
        str_copy(text, capacity, str_equal(score->board, "imported") ? "Unknown" : "Survived");
    else if (str_equal(score->killed_by, SCORE_GAVE_UP) ||
             str_equal(score->killed_by, SCORE_EXPELLED))
        str_copy(text, capacity, score->killed_by);
    else
        str_format(text, capacity, "Killed by %s", score->killed_by);
}

bool score_query_filters(const struct score_query *query)
{
    return query->player[0] || query->kit[0] || query->campaign[0] || query->party[0] ||
           (query->period[0] && !str_equal(query->period, score_periods[0])) || query->best;
}
