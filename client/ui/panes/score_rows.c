#include "client/ui/panes/score_rows.h"

#include <inttypes.h>
#include <time.h>

#include "common/base/str.h"

/* The columns other than the two names, with their gaps. */
enum { FIXED_COLUMNS = 38, DATE_COLUMNS = 11 };

/* A row with fewer columns than these goes without the date, and then without the outcome. */
enum { DATED_COLUMNS = 70, OUTCOME_COLUMNS = 55 };

struct cells {
    char rank[WORD_BYTES];
    const char *player;
    char xp[WORD_BYTES];
    char kills[WORD_BYTES];
    char floor[WORD_BYTES];
    const char *outcome;
    char date[WORD_BYTES];
};

static void paint_cells(struct pen *pen, unsigned style, const struct cells *cells)
{
    bool has_date = score_rows_are_whole(pen->area.width);
    bool has_outcome = pen->area.width >= OUTCOME_COLUMNS;
    int names = pen->area.width - FIXED_COLUMNS + (has_date ? 0 : DATE_COLUMNS);
    int player_columns = has_outcome ? int_min(names / 2 - 1, NAME_CHARACTERS_MAX) : names + 2;
    pen->x = 2;
    pen_format(pen, style, "%4s ", cells->rank);
    pen_column(pen, style, cells->player, 7 + player_columns - pen->x);
    pen_format(pen, style, "%6s %5s %5s  ", cells->xp, cells->kills, cells->floor);
    if (has_outcome)
        pen_column(pen, style, cells->outcome, pen_right(pen, style, has_date ? cells->date : ""));
    pen_next_line(pen);
}

bool score_rows_are_whole(int columns)
{
    return columns >= DATED_COLUMNS;
}

void score_rows_heading(struct pen *pen)
{
    paint_cells(pen, INK_GREY,
                &(struct cells){"#", "Player", "XP", "Kills", "Floor", "Killed by", "Date      "});
}

static void write_date(char *text, size_t size, int64_t unix_time, int utc_offset_s)
{
    time_t shifted;
    struct tm date;
    bool written = !__builtin_add_overflow(unix_time, utc_offset_s, &shifted) &&
                   gmtime_r(&shifted, &date) &&
                   str_format(text, size, "%" PRId64 "-%02d-%02d", (int64_t)date.tm_year + 1900,
                              date.tm_mon + 1, date.tm_mday);
    if (!written)
        str_copy(text, size, "?");
}

void score_rows_details(struct pen *pen, const struct score *score, int utc_offset_s)
{
    char date[WORD_BYTES];
    char outcome[LINE_BYTES];
    write_date(date, sizeof date, score->datetime, utc_offset_s);
    score_outcome(score, outcome, sizeof outcome);
    pen->x = 2;
    pen_column(pen, INK_CYAN, outcome, pen_right(pen, INK_CYAN, date));
    pen_next_line(pen);
}

void score_rows_score(struct pen *pen, const struct score *score, bool is_new, int utc_offset_s)
{
    const char *outcome = score->killed_by[0] ? score->killed_by : "(survived)";
    struct cells cells = {.player = score->player, .outcome = score->won ? "* Won *" : outcome};
    STR_FORMAT(cells.rank, "%" PRId64, score->rank);
    STR_FORMAT(cells.xp, "%d", score->xp);
    STR_FORMAT(cells.kills, "%d", score->kills);
    STR_FORMAT(cells.floor, "%d", score->floor);
    write_date(cells.date, sizeof cells.date, score->datetime, utc_offset_s);

    unsigned style = is_new ? INK_GREEN | STYLE_BOLD : score->won ? INK_YELLOW : INK_TEXT;
    if (is_new) {
        pen->x = 1;
        pen_text(pen, style, "*");
    }
    paint_cells(pen, style, &cells);
}

void score_rows_empty(struct pen *pen, int64_t rank)
{
    struct cells cells = {"", "-", "-", "-", "-", "-", "-         "};
    STR_FORMAT(cells.rank, "%" PRId64, rank);
    paint_cells(pen, INK_DARK, &cells);
}
