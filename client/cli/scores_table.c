#include <inttypes.h>
#include <time.h>

#include "client/cli/scores_format.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define CYAN "\033[36m"
#define GOLD "\033[1;33m"
#define PLAIN "\033[0m"

enum column { RANK, PLAYER, XP, KILLS, FLOOR, FATE, DATE, ID, COLUMN_COUNT };

static const struct {
    const char *title;
    bool to_right;
    const char *ink;
} columns[COLUMN_COUNT] = {
    [RANK] = {"#", true, FAINT},     [PLAYER] = {"Player", false, CYAN},
    [XP] = {"XP", true, BOLD},       [KILLS] = {"Kills", true, ""},
    [FLOOR] = {"Floor", true, ""},   [FATE] = {"Fate", false, ""},
    [DATE] = {"Date", false, FAINT}, [ID] = {"Id", true, FAINT},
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

static void fill_row(struct row *row, const struct score *score)
{
    STR_FORMAT(row->cells[RANK], "%" PRId64, score->rank);
    STR_COPY(row->cells[PLAYER], score->player);
    STR_FORMAT(row->cells[XP], "%d", score->xp);
    STR_FORMAT(row->cells[KILLS], "%d", score->kills);
    STR_FORMAT(row->cells[FLOOR], "%d", score->floor);
    score_outcome(score, row->cells[FATE], LINE_BYTES);
    time_t when = (time_t)score->datetime;
    struct tm date;
    if (!localtime_r(&when, &date) || !strftime(row->cells[DATE], LINE_BYTES, "%F %R", &date))
        STR_COPY(row->cells[DATE], "?");
    STR_FORMAT(row->cells[ID], "%" PRId64, score->id);
    row->ink = score->won ? GOLD : NULL;
}

static void add_row(struct buf *out, const struct row *row, const int *widths, bool colour)
{
    for (int i = 0; i < COLUMN_COUNT; i++) {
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
    tzset();
    for (size_t i = 1; i < count; i++)
        fill_row(&rows[i], &page->rows.at[i - 1]);

    int widths[COLUMN_COUNT] = {0};
    for (size_t row = 0; row < count; row++) {
        for (int i = 0; i < COLUMN_COUNT; i++) {
            int width = width_of(rows[row].cells[i]);
            widths[i] = width > widths[i] ? width : widths[i];
        }
    }
    for (size_t row = 0; row < count; row++)
        add_row(out, &rows[row], widths, colour);
    free(rows);
}

static void add_summary(struct buf *out, const struct score_query *query,
                        const struct score_page *page)
{
    int64_t end = query->offset + (int64_t)page->rows.count;
    if (page->total == 0 && score_query_filters(query))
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

void scores_format_table(struct buf *out, const struct score_query *query,
                         const struct score_page *page, struct scores_table_style style)
{
    if (page->rows.count)
        add_rows(out, page, style.colour);
    add_summary(out, query, page);
    if (style.local)
        buf_add_text(out, "This is your local game, whose scores stay on this machine.\n");
}
