/* Scores, and what can be asked of them, for people to read. */
#include <inttypes.h>
#include <time.h>

#include "client/cli/scores_format.h"
#include "common/base/geom.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/name.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define CYAN "\033[36m"
#define GOLD "\033[1;33m"
#define PLAIN "\033[0m"

enum column {
    RANK,
    PLACE,
    PLAYER,
    SERVER,
    XP,
    KILLS,
    FLOOR,
    CUTS,
    FATE,
    CAMPAIGN,
    SEASON,
    DAY,
    DATE,
    ID,
    COLUMN_COUNT
};

static const struct {
    const char *title;
    bool to_right;
    const char *ink;
} columns[COLUMN_COUNT] = {
    [RANK] = {"#", true, FAINT},     [PLAYER] = {"Player", false, CYAN},
    [XP] = {"XP", true, BOLD},       [KILLS] = {"Kills", true, ""},
    [FLOOR] = {"Floor", true, ""},   [FATE] = {"Fate", false, ""},
    [DATE] = {"Date", false, FAINT}, [ID] = {"Id", true, FAINT},
    [PLACE] = {"Place", true, ""},   [SERVER] = {"Server", false, ""},
    [CUTS] = {"Cuts", true, ""},     [CAMPAIGN] = {"Campaign", false, ""},
    [SEASON] = {"Season", true, ""}, [DAY] = {"Tower", false, ""},
};

struct row {
    char cells[COLUMN_COUNT][LINE_BYTES];
    const char *ink; /* For all of it, or null. */
};

static int width_of(const char *text)
{
    int width = 0;
    int32_t character;
    for (size_t size; *text && (size = utf8_decode(text, UTF8_BYTES_MAX, &character));
         text += size) {
        int cells = unicode_width(character);
        width += cells < 0 ? 1 : cells;
    }
    return width;
}

/* The columns that would say nothing of these rows are left out. */
static void choose_columns(const struct score_page *page, bool hidden[static COLUMN_COUNT])
{
    hidden[PLACE] = hidden[SERVER] = hidden[CUTS] = true;
    hidden[CAMPAIGN] = hidden[SEASON] = hidden[DAY] = true;
    const struct score *first = page->rows.at;
    VEC_EACH (const struct score, score, &page->rows) {
        hidden[PLACE] &= !score->place || score->place == score->rank;
        hidden[SERVER] &= !score->server[0];
        hidden[CUTS] &= !score->cuts;
        hidden[CAMPAIGN] &= str_equal(score->campaign, first->campaign);
        hidden[SEASON] &= score->season == first->season;
        hidden[DAY] &= !score->day[0] || page->daily.day[0];
    }
}

static void write_time(int64_t unix_seconds, char text[static LINE_BYTES])
{
    time_t when = (time_t)unix_seconds;
    struct tm date;
    if (!localtime_r(&when, &date) || !strftime(text, LINE_BYTES, "%F %R", &date))
        str_copy(text, LINE_BYTES, "?");
}

static void fill_row(struct row *row, const struct score *score,
                     const struct score_choices *choices)
{
    STR_FORMAT(row->cells[RANK], "%" PRId64, score->rank);
    STR_COPY(row->cells[PLAYER], score->player);
    STR_FORMAT(row->cells[XP], "%d", score->xp);
    STR_FORMAT(row->cells[KILLS], "%d", score->kills);
    STR_FORMAT(row->cells[FLOOR], "%d", score->floor);
    score_outcome(score, row->cells[FATE], LINE_BYTES);
    write_time(score->datetime, row->cells[DATE]);
    STR_FORMAT(row->cells[PLACE], "%" PRId64, score->place);
    STR_COPY(row->cells[SERVER], score->server);
    STR_FORMAT(row->cells[CUTS], "%d", score->cuts);
    STR_COPY(row->cells[CAMPAIGN], score_choice_name(&choices->campaigns, score->campaign));
    STR_FORMAT(row->cells[SEASON], "%d", score->season);
    STR_COPY(row->cells[DAY], score->day);
    STR_FORMAT(row->cells[ID], "%" PRId64, score->id);
    row->ink = score->won ? GOLD : NULL;
}

static void add_row(struct buf *out, const struct row *row, const int *widths, const bool *hidden,
                    bool colour)
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
        if (hidden[i])
            continue;
        const char *ink = row->ink ? row->ink : columns[i].ink;
        bool inked = colour && *ink;
        int padding = widths[i] - width_of(row->cells[i]);
        buf_format(out, "%s%*s%s%s%s%*s", i ? "  " : "", columns[i].to_right ? padding : 0, "",
                   inked ? ink : "", row->cells[i], inked ? PLAIN : "",
                   columns[i].to_right ? 0 : padding, "");
    }
    buf_add_char(out, '\n');
}

static void add_rows(struct buf *out, const struct score_page *page, bool colour)
{
    size_t count = page->rows.count + 1;
    struct row *rows = mem_alloc(count, sizeof *rows);
    rows[0].ink = BOLD;
    for (int i = 0; i < COLUMN_COUNT; i++)
        STR_COPY(rows[0].cells[i], columns[i].title);
    for (size_t i = 1; i < count; i++)
        fill_row(&rows[i], &page->rows.at[i - 1], &page->choices);

    int widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row < count; row++) {
        for (int i = 0; i < COLUMN_COUNT; i++) {
            int width = width_of(rows[row].cells[i]);
            widths[i] = width > widths[i] ? width : widths[i];
        }
    }
    bool hidden[COLUMN_COUNT] = {0};
    choose_columns(page, hidden);
    for (size_t row = 0; row < count; row++)
        add_row(out, &rows[row], widths, hidden, colour);
    free(rows);
}

static void add_summary(struct buf *out, const struct score_query *query,
                        const struct score_page *page)
{
    int64_t end = query->offset + (int64_t)page->rows.count;
    if (page->total == 0 &&
        (score_query_filters(query) || query->campaign[0] || query->day[0] || page->season))
        buf_format(out, "No scores on the %s board match those filters.\n", query->board);
    else if (page->total == 0)
        buf_format(out, "No scores yet: the %s board is empty.\n", query->board);
    else if (page->rows.count == 0)
        buf_format(out, "No scores that far down: the list ends at %" PRId64 ". Lower --offset.\n",
                   page->total);
    else if (end < page->total)
        buf_format(out,
                   "\n%" PRId64 " to %" PRId64 " of %" PRId64 ". For more: --offset %" PRId64 "\n",
                   query->offset + 1, end, page->total, end);
}

static void add_day(struct buf *out, const struct score_day *day)
{
    char closes[LINE_BYTES];
    write_time(day->closes, closes);
    if (day->winner[0])
        buf_format(out, "won by %s, with %d XP\n", day->winner, day->winner_xp);
    else if (day->closed)
        buf_add_text(out, "closed, with no winner\n");
    else
        buf_format(out, "runs count until %s\n", closes);
}

static void add_choices(struct buf *out, const char *heading, const score_choice_list *choices)
{
    int width = 0;
    VEC_EACH (const struct score_choice, choice, choices)
        width = int_max(width, width_of(choice->id));
    buf_format(out, "%s\n", heading);
    VEC_EACH (const struct score_choice, choice, choices)
        buf_format(out, "  %s%*s  %s\n", choice->id, width - width_of(choice->id), "",
                   choice->name);
}

void scores_format_choices(struct buf *out, const struct score_choices *choices)
{
    tzset();
    add_choices(out, "For --season, with the current one first:", &choices->seasons);
    add_choices(out, "For --kit:", &choices->kits);
    add_choices(out, "For --campaign:", &choices->campaigns);
    buf_add_text(out, choices->days.count ? "For --day:\n" : "");
    VEC_EACH (const struct score_day, day, &choices->days) {
        buf_format(out, "  %s  ", day->day);
        add_day(out, day);
    }
}

/* Where `wanted` is none of them. */
static void offer_choices(struct buf *out, const char *kind, const char *wanted,
                          const score_choice_list *choices)
{
    VEC_EACH (const struct score_choice, choice, choices)
        if (str_equal_nocase(choice->id, wanted) || name_resembles(choice->name, wanted))
            return;
    char heading[LINE_BYTES];
    STR_FORMAT(heading, "There is no %s '%s'. Give one of these ids or names:", kind, wanted);
    if (*wanted && choices->count)
        add_choices(out, heading, choices);
}

void scores_format_table(struct buf *out, const struct score_query *query,
                         const struct score_page *page, struct scores_table_style style)
{
    tzset();
    if (page->daily.day[0]) {
        buf_format(out, "The daily tower of %s: ", page->daily.day);
        add_day(out, &page->daily);
    }
    if (page->rows.count)
        add_rows(out, page, style.colour);
    add_summary(out, query, page);
    if (page->total == 0) {
        offer_choices(out, "kit", query->kit, &page->choices.kits);
        offer_choices(out, "campaign", query->campaign, &page->choices.campaigns);
    }
    if (page->total == 0 && query->player[0])
        buf_add_text(out, "--player takes a whole name, and --search takes part of one.\n");
    if (style.local && !page->choices.has_league)
        buf_add_text(out, "This is your local game, whose scores stay on this machine.\n");
}
