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
    FIELD_OPTIONAL(struct score, place, "place"),
    FIELD_OPTIONAL(struct score, season, "season"),
    FIELD_OPTIONAL(struct score, day, "day"),
    FIELD_OPTIONAL(struct score, last_floor, "lastFloor"),
    FIELD_OPTIONAL(struct score, server, "server"),
    FIELD_OPTIONAL(struct score, has_story, "story"),
    FIELD_OPTIONAL(struct score, has_replay, "replay"),
};

static const struct field score_query_field_rows[] = {
    FIELD_OPTIONAL(struct score_query, board, "board"),
    FIELD_OPTIONAL(struct score_query, season, "season"),
    FIELD_OPTIONAL(struct score_query, day, "day"),
    FIELD_OPTIONAL(struct score_query, player, "player"),
    FIELD_OPTIONAL(struct score_query, search, "search"),
    FIELD_OPTIONAL(struct score_query, kit, "kit"),
    FIELD_OPTIONAL(struct score_query, party, "party"),
    FIELD_OPTIONAL(struct score_query, campaign, "campaign"),
    FIELD_OPTIONAL(struct score_query, cuts, "cuts"),
    FIELD_OPTIONAL(struct score_query, period, "period"),
    FIELD_OPTIONAL(struct score_query, best, "best"),
    FIELD_OPTIONAL(struct score_query, limit, "limit"),
    FIELD_OPTIONAL(struct score_query, offset, "offset"),
    FIELD_OPTIONAL(struct score_query, choices, "choices"),
};

static const struct field score_day_field_rows[] = {
    FIELD(struct score_day, day, "day"),
    FIELD(struct score_day, turns, "turns"),
    FIELD(struct score_day, closes, "closes"),
    FIELD(struct score_day, total, "total"),
    FIELD_OPTIONAL(struct score_day, today, "today"),
    FIELD_OPTIONAL(struct score_day, closed, "closed"),
    FIELD_OPTIONAL(struct score_day, winner, "winner"),
    FIELD_OPTIONAL(struct score_day, winner_xp, "winnerXp"),
    FIELD_OPTIONAL(struct score_day, previous, "previous"),
    FIELD_OPTIONAL(struct score_day, next, "next"),
};

static const struct field score_choice_field_rows[] = {
    FIELD(struct score_choice, id, "id"),
    FIELD(struct score_choice, name, "name"),
    FIELD_OPTIONAL(struct score_choice, total, "total"),
};

const struct field_table score_fields = FIELD_TABLE(struct score, score_field_rows);
const struct field_table score_query_fields =
    FIELD_TABLE(struct score_query, score_query_field_rows);
const struct field_table score_day_fields = FIELD_TABLE(struct score_day, score_day_field_rows);
const struct field_table score_choice_fields =
    FIELD_TABLE(struct score_choice, score_choice_field_rows);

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

static bool names_period(const struct score_query *query)
{
    return query->period[0] && !str_equal(query->period, score_periods[0]);
}

bool score_query_filters(const struct score_query *query)
{
    return score_query_seeks_name(query) || query->kit[0] || query->party[0] || query->cuts[0] ||
           names_period(query) || query->best;
}

bool score_query_seeks_name(const struct score_query *query)
{
    return query->player[0] || query->search[0];
}

int64_t score_position(const struct score *score, const struct score_query *query)
{
    return score_query_seeks_name(query) && score->place ? score->place : score->rank;
}

static const char *first_with_scores(const score_choice_list *choices)
{
    VEC_EACH (const struct score_choice, choice, choices)
        if (choice->total > 0)
            return choice->id;
    return choices->count ? choices->at[0].id : "";
}

void score_query_open(struct score_query *query, const struct score_choices *choices)
{
    if (str_equal(query->board, "daily") && !query->day[0] &&
        (!names_period(query) || str_equal(query->period, "day"))) {
        STR_COPY(query->day, "today");
        query->period[0] = '\0';
    }
    /* A day lies in whichever season it does. */
    if (query->day[0])
        query->season[0] = '\0';
    else if (!query->season[0])
        STR_COPY(query->season, "current");
    if (str_equal(query->board, "custom") && !query->campaign[0])
        STR_COPY(query->campaign, first_with_scores(&choices->campaigns));
}

void score_query_follow(struct score_query *query, const struct score *score)
{
    STR_COPY(query->board, score->board);
    if (str_equal(score->board, "daily") && score->day[0])
        STR_COPY(query->day, score->day);
    else if (score->season)
        STR_FORMAT(query->season, "%d", score->season);
    if (str_equal(score->board, "custom"))
        STR_COPY(query->campaign, score->campaign);
}

void score_query_change_board(struct score_query *query, const char *board)
{
    STR_COPY(query->board, board);
    query->day[0] = query->campaign[0] = '\0';
    if (str_equal(board, "daily"))
        query->period[0] = '\0';
    query->offset = 0;
}

const char *score_choice_name(const score_choice_list *choices, const char *id)
{
    VEC_EACH (const struct score_choice, choice, choices)
        if (str_equal(choice->id, id))
            return choice->name;
    return id;
}

void score_choices_free(struct score_choices *choices)
{
    VEC_FREE(&choices->seasons);
    VEC_FREE(&choices->kits);
    VEC_FREE(&choices->campaigns);
    VEC_FREE(&choices->days);
}

void score_page_copy(struct score_page *to, const struct score_page *from)
{
    to->total = from->total;
    VEC_ASSIGN(&to->rows, &from->rows);
    to->season = from->season;
    to->daily = from->daily;
    VEC_ASSIGN(&to->choices.seasons, &from->choices.seasons);
    VEC_ASSIGN(&to->choices.kits, &from->choices.kits);
    VEC_ASSIGN(&to->choices.campaigns, &from->choices.campaigns);
    VEC_ASSIGN(&to->choices.days, &from->choices.days);
    to->choices.cuts_max = from->choices.cuts_max;
    to->choices.has_league = from->choices.has_league;
}

void score_page_free(struct score_page *page)
{
    VEC_FREE(&page->rows);
    score_choices_free(&page->choices);
}
