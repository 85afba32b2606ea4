#include "server/store/transfer/sheets.h"

#include <ctype.h>
#include <time.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/base/vec.h"
#include "common/model/score.h"
#include "common/text/json_writer.h"
#include "common/text/utf8.h"

#define TABLE_GAP "  "
#define KILLED_BY "Killed by "

enum column { IGNORED, DATETIME, FATE, DATE, DAY, CAMPAIGN, SERVER, PLAIN };

/* A CSV's headings are the keys of the JSON. A table's are too, but for these first three. */
static const struct heading {
    const char *text;
    enum column column;
} headings[] = {
    {"Fate", FATE},     {"Date", DATE},         {"Tower", DAY},
    {"server", SERVER}, {"campaign", CAMPAIGN}, {"day", DAY},
    {"xp", PLAIN},      {"datetime", DATETIME}, {"id", PLAIN},
    {"player", PLAIN},  {"won", PLAIN},         {"kills", PLAIN},
    {"floor", PLAIN},   {"killedBy", PLAIN},    {"partySize", PLAIN},
    {"kit", PLAIN},     {"turns", PLAIN},       {"level", PLAIN},
    {"season", PLAIN},  {"cuts", PLAIN},        {"defeatedMouseKing", PLAIN},
};

typedef VEC(char *) cell_list;

struct sheet {
    char separator; /* A space for a table, and 0 until the headings are found. */
    VEC(struct heading) headings;
    cell_list cells; /* Of the line in hand. */
    struct buf *json;
    bool has_rows;
};

/* Takes the quotes off a cell in place, and returns where the next begins, or null. */
static char *cut_csv_cell(char *cell, char separator)
{
    char *from = cell + strspn(cell, " ");
    char *to = cell;
    bool is_quoted = *from == '"';
    for (from += is_quoted; *from && (is_quoted || *from != separator); from++) {
        if (is_quoted && *from == '"' && from[1] != '"')
            is_quoted = false;
        else
            *to++ = *(from += is_quoted && *from == '"');
    }
    char *next = *from ? from + 1 : NULL;
    *to = '\0';
    return next;
}

static char *cut_table_cell(char *cell)
{
    char *gap = strstr(cell + strspn(cell, " "), TABLE_GAP);
    if (!gap)
        return NULL;
    *gap++ = '\0';
    return gap[strspn(gap, " ")] ? gap : NULL;
}

static void split(char *line, char separator, cell_list *cells)
{
    cells->count = 0;
    for (char *cell = line, *next; cell; cell = next) {
        next = separator == ' ' ? cut_table_cell(cell) : cut_csv_cell(cell, separator);
        utf8_trim(cell);
        *VEC_PUSH(cells) = cell;
    }
}

/* "Killed by" and "killed_by" are both "killedBy". */
static bool is_spelling_of(const char *text, const char *heading)
{
    for (; *text; text++)
        if (!strchr(" _-", *text) &&
            tolower((unsigned char)*text) != tolower((unsigned char)*heading++))
            return false;
    return !*heading;
}

static struct heading find_heading(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (is_spelling_of(text, headings[i].text))
            return headings[i];
    return (struct heading){"", IGNORED};
}

/* Pages that were joined together each have a line of headings, and a table's may differ. */
static bool take_headings(struct sheet *sheet, const char *line)
{
    for (const char *separator = ",;\t| "; *separator && !isdigit((unsigned char)*line);
         separator++) {
        char *copy = str_clone(line);
        split(copy, *separator, &sheet->cells);
        bool has_xp = false;
        bool has_number = false; /* As the row of a player called XP does. */
        VEC_EACH (char *, cell, &sheet->cells) {
            has_xp |= is_spelling_of(*cell, "xp");
            has_number |= isdigit((unsigned char)**cell) != 0;
        }
        bool is_found = has_xp && !has_number;
        if (is_found) {
            sheet->separator = *separator;
            sheet->headings.count = 0;
            VEC_EACH (char *, cell, &sheet->cells)
                *VEC_PUSH(&sheet->headings) = find_heading(*cell);
        }
        free(copy);
        if (is_found)
            return true;
    }
    return false;
}

/* The apostrophes that keep a spreadsheet from seeing a formula. */
static void drop_guards(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        const char *sign = from + 1 + strspn(from + 1, " \t\"");
        bool is_guard = *from == '\'' && (from == text || from[-1] == ';') && *sign &&
                        (strchr("=+-@", *sign) || strncmp(sign, "\xef\xbc", 2) == 0);
        if (!is_guard)
            *to++ = *from;
    }
    *to = '\0';
}

static bool put_csv_row(struct sheet *sheet, struct failure *failure)
{
    for (size_t i = 0; i < sheet->cells.count; i++) {
        char *cell = sheet->cells.at[i];
        if (!*cell)
            continue;
        if (i >= sheet->headings.count)
            return FAIL(failure, "it has more cells than there are headings; put quotes round any "
                                 "text that holds a separator");
        const struct heading *heading = &sheet->headings.at[i];
        if (heading->column == DATETIME && strpbrk(cell, "eE"))
            return FAIL(failure,
                        "a spreadsheet has rounded \"datetime\" to %s; format that column as a "
                        "whole number, or use the file as it was written",
                        cell);
        drop_guards(cell);
        if (heading->column != IGNORED && heading->column != DATE)
            json_put_string(sheet->json, heading->text, cell);
    }
    return true;
}

static void put_fate(struct buf *json, const char *fate)
{
    bool has_killer = strncmp(fate, KILLED_BY, strlen(KILLED_BY)) == 0;
    json_put_bool(json, "won", str_equal(fate, "Won"));
    if (has_killer || str_equal(fate, SCORE_GAVE_UP) || str_equal(fate, SCORE_EXPELLED))
        json_put_string(json, "killedBy", fate + (has_killer ? strlen(KILLED_BY) : 0));
}

/* "2026-12-25 16:45", in this machine's time zone. */
static bool put_date(struct buf *json, const char *date, struct failure *failure)
{
    struct tm parts = {.tm_isdst = -1};
    int *const numbers[] = {&parts.tm_year, &parts.tm_mon, &parts.tm_mday, &parts.tm_hour,
                            &parts.tm_min};
    const char *at = date;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char *end;
        long number = strtol(at, &end, 10);
        if (end == at || *end != "-- :"[i] || number < 0 || number > INT16_MAX)
            return FAIL(failure, "\"%s\" is no date such as 2026-12-25 16:45", date);
        *numbers[i] = (int)number;
        at = end + 1;
    }
    parts.tm_year -= 1900;
    parts.tm_mon--;
    json_put_int(json, "datetime", mktime(&parts));
    json_put_bool(json, "toTheMinute", true);
    return true;
}

/* A blank cell leaves no trace between the gaps. Only a day and a campaign can be blank. */
static bool put_table_row(struct sheet *sheet, struct failure *failure)
{
    size_t count = sheet->cells.count;
    bool has_day = count > 2 && strlen(sheet->cells.at[count - 3]) == strlen("2026-12-25") &&
                   sheet->cells.at[count - 3][4] == '-';
    size_t wanted = 0;
    VEC_EACH (const struct heading, heading, &sheet->headings)
        wanted += heading->column != DAY || has_day;
    bool has_campaign = count == wanted;

    size_t used = 0;
    VEC_EACH (const struct heading, heading, &sheet->headings) {
        if ((heading->column == DAY && !has_day) || (heading->column == CAMPAIGN && !has_campaign))
            continue;
        if (used++ >= count)
            break;
        const char *cell = sheet->cells.at[used - 1];
        if (heading->column == FATE)
            put_fate(sheet->json, cell);
        else if (heading->column == DATE && count <= wanted &&
                 !put_date(sheet->json, cell, failure))
            return false;
        else if (heading->column != IGNORED && heading->column != DATE)
            json_put_string(sheet->json, heading->column == DAY ? "day" : heading->text, cell);
    }
    return used == count || FAIL(failure, "its cells do not match the headings; export the scores "
                                          "again with --format json");
}

/* A table's rows begin with their rank. Below them it may say "1 to 15 of 40. For more...". */
static bool is_row(const struct sheet *sheet, int64_t *total)
{
    const char *first = sheet->cells.at[0];
    const char *of = strstr(first, " of ");
    if (sheet->separator == ' ' && of && strstr(of, "For more"))
        *total = strtoll(of + strlen(" of "), NULL, 10);
    if (sheet->separator == ' ')
        return *first && !first[strspn(first, "0123456789")];
    VEC_EACH (char *, cell, &sheet->cells)
        if (**cell)
            return true;
    return false;
}

static bool has_open_quote(const char *line, char separator)
{
    size_t count = 0;
    for (const char *at = line; *at; at++)
        count += *at == '"';
    return count % 2 && (*line == '"' || strstr(line, (const char[]){separator, '"', '\0'}));
}

static bool take_line(struct sheet *sheet, char *line, int64_t *total, struct failure *failure)
{
    line += strspn(line, " ");
    if (take_headings(sheet, line) || !sheet->separator)
        return true;
    if (sheet->separator != ' ' && has_open_quote(line, sheet->separator))
        return FAIL(failure, "a cell's quotes are not closed; take any line break out of it");
    split(line, sheet->separator, &sheet->cells);
    if (!is_row(sheet, total))
        return true;
    buf_add_text(sheet->json, sheet->has_rows ? ",{" : "{");
    sheet->has_rows = true;
    bool is_put = (sheet->separator == ' ' ? put_table_row : put_csv_row)(sheet, failure);
    buf_add_char(sheet->json, '}');
    return is_put;
}

bool sheets_to_json(char *text, struct buf *json, int64_t *total, struct failure *failure)
{
    struct sheet sheet = {.json = json};
    bool is_empty_table =
        strncmp(text, "No scores ", strlen("No scores ")) == 0 || strstr(text, "\nNo scores ");
    bool is_read = true;
    buf_add_char(json, '[');
    for (int number = 1; is_read && *text; number++) {
        char *line = text;
        text += strcspn(text, "\n");
        if (*text)
            *text++ = '\0';
        is_read = take_line(&sheet, line, total, failure);
        if (!is_read)
            failure_prefix(failure, "line %d", number);
        buf_add_char(json, '\n');
    }
    buf_add_char(json, ']');
    VEC_FREE(&sheet.headings);
    VEC_FREE(&sheet.cells);
    return is_read && (sheet.separator || is_empty_table ||
                       FAIL(failure, "it is neither JSON nor a list with a heading \"xp\"; import "
                                     "what `mischief scores --format json` prints"));
}
