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
    char player[2 * NAME_BYTES];
    char xp[WORD_BYTES];
    char kills[WORD_BYTES];
    char floor[WORD_BYTES];
    char outcome[LINE_BYTES];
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

/* "Sat 06:00", in the player's time zone. */
static void write_time(char text[static WORD_BYTES], int64_t unix_time, int utc_offset_s)
{
    static const char days[][4] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    time_t shifted;
    struct tm when;
    if (!__builtin_add_overflow(unix_time, utc_offset_s, &shifted) && gmtime_r(&shifted, &when))
        str_format(text, WORD_BYTES, "%s %02d:%02d", days[when.tm_wday], when.tm_hour, when.tm_min);
    else
        str_copy(text, WORD_BYTES, "?");
}

void score_rows_day(struct pen *pen, const struct score_day *day, int utc_offset_s)
{
    char turns[WORD_BYTES];
    char closes[WORD_BYTES];
    char text[LINE_BYTES];
    write_time(turns, day->turns, utc_offset_s);
    write_time(closes, day->closes, utc_offset_s);
    if (day->winner[0])
        STR_FORMAT(text, "Won by %s, with %d XP.", day->winner, day->winner_xp);
    else if (day->closed)
        STR_COPY(text, "Closed, with no winner.");
    else if (!day->today)
        STR_FORMAT(text, "The winner is named at %s.", closes);
    else if (pen->area.width < OUTCOME_COLUMNS)
        STR_FORMAT(text, "Enter by %s; end by %s", turns, closes);
    else
        STR_FORMAT(text, "Enter by %s, and finish by %s.", turns, closes);
    pen->x = 2;
    pen_wrap(pen, day->winner[0] ? INK_YELLOW : INK_GREY, text, 2);
}

/* The rung goes first, since the end may be cut off. */
static void write_outcome(char text[static LINE_BYTES], const struct score *score,
                          const char *words)
{
    if (score->cuts)
        str_format(text, LINE_BYTES, "[cuts %d] %s", score->cuts, words);
    else
        str_copy(text, LINE_BYTES, words);
}

void score_rows_details(struct pen *pen, const struct score *score, int utc_offset_s)
{
    char date[WORD_BYTES];
    char outcome[LINE_BYTES];
    write_date(date, sizeof date, score->datetime, utc_offset_s);
    char line[LINE_BYTES];
    score_outcome(score, outcome, sizeof outcome);
    write_outcome(line, score, outcome);
    pen->x = 2;
    pen_column(pen, INK_CYAN, line, pen_right(pen, INK_CYAN, date));
    pen_next_line(pen);
}

void score_rows_score(struct pen *pen, const struct score *score, int64_t position, bool is_new,
                      int utc_offset_s)
{
    const char *outcome = score->killed_by[0] ? score->killed_by : "(survived)";
    struct cells cells = {0};
    write_outcome(cells.outcome, score, score->won ? "* Won *" : outcome);
    STR_FORMAT(cells.player, "%s%s%s", score->player, score->server[0] ? " @" : "", score->server);
    STR_FORMAT(cells.rank, "%" PRId64, position);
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
    if (rank)
        STR_FORMAT(cells.rank, "%" PRId64, rank);
    paint_cells(pen, INK_DARK, &cells);
}
