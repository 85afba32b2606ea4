#include "server/content/maps/cells.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/str.h"
#include "common/model/limits.h"
#include "common/text/json_field.h"
#include "common/text/utf8.h"

#define UNICODE_MINUS "\xe2\x88\x92"

enum { CELLS_MAX = MAP_SIDE_MAX * MAP_SIDE_MAX };

struct splitter {
    const struct location *where;
    struct cells *cells;
    char separator; /* A space stands for any white space. */
    enum quoting quoting;
    int row;
    int first_row;
    int blank_row; /* The first since the last row that had something. */
};

char *cells_next_line(char **rest)
{
    char *line = *rest;
    if (!*line)
        return NULL;
    *rest += strcspn(line, "\n");
    if (**rest)
        *(*rest)++ = '\0';
    return line;
}

/* Excel's first line, "sep=;", which may itself be in quotes. */
static char declared_separator(const char *text)
{
    text += *text == '"';
    if (strncasecmp(text, "sep=", 4) != 0 || text[4] == '\n')
        return '\0';
    return text[4];
}

/* Commas come last, since they are also decimal marks; but a tab beside one is only padding. */
static char guess_separator(const char *text)
{
    size_t lines = 0, commas = 0, semicolons = 0, tabs = 0, bars = 0;
    for (const char *line = text; *line; line += *line == '\n') {
        bool comma = false, semicolon = false, tab = false, bar = false, padded = false;
        const char *start = line;
        for (; *line && *line != '\n'; line++) {
            comma |= *line == ',';
            semicolon |= *line == ';';
            bar |= *line == '|';
            tab |= *line == '\t';
            padded |= *line == ',' && (line == start || !isdigit((unsigned char)line[-1]) ||
                                       !isdigit((unsigned char)line[1]));
        }
        lines += comma || semicolon || tab || bar;
        commas += comma;
        semicolons += semicolon;
        tabs += tab && !padded && (!comma || !strchr(",\t", line[-1]));
        bars += bar;
    }
    if (2 * semicolons > lines)
        return ';';
    if (2 * bars > lines && !commas)
        return '|';
    return 2 * tabs > lines ? '\t' : ',';
}

static void undouble_quotes(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from += 1 + (from[0] == '"' && from[1] == '"'))
        *to++ = *from;
    *to = '\0';
}

/* A spreadsheet takes "+", "-" and "@" for formulas unless they are written '+ or ="+". */
static char *unwrap(char *text, enum quoting quoting)
{
    utf8_trim(text);
    if (text[0] == '=' && text[1] == '"')
        text++;
    size_t size = strlen(text);
    if (size >= 2 && (*text == '"' || *text == '\'') && text[size - 1] == *text) {
        text[size - 1] = '\0';
        if (*text++ == '"' && quoting == QUOTES_WITHIN)
            undouble_quotes(text);
        utf8_trim(text);
    }
    return text[0] == '\'' && text[1] ? text + 1 : text;
}

static size_t cell_size(const struct splitter *splitter, const char *text)
{
    char separator = splitter->separator;
    size_t first = strspn(text, " ");
    size_t size = first;
    for (; text[size] && text[size] != separator && (separator != ' ' || text[size] != '\t');
         size++) {
        bool opens = text[size] == '"' && (size == first || splitter->quoting == QUOTES_WITHIN);
        const char *closing = opens ? strchr(text + size + 1, '"') : NULL;
        if (closing)
            size = (size_t)(closing - text);
    }
    return size;
}

static bool split_line(struct splitter *splitter, char *line)
{
    struct cells *cells = splitter->cells;
    struct pos pos = {0, splitter->row - splitter->first_row};
    for (bool more = true; more; pos.x++) {
        if (splitter->separator == ' ')
            line += strspn(line, " \t");
        size_t size = cell_size(splitter, line);
        more = line[size];
        line[size] = '\0';
        const char *text = unwrap(line, splitter->quoting);
        line += size + more;
        if ((*text && cells->filled.count == CELLS_MAX) || pos.x > CELLS_MAX ||
            pos.y > 2 * CELLS_MAX) {
            REPORT_ERROR(splitter->where,
                         "this map is past the limit of %dx%d cells; make it smaller", MAP_SIDE_MAX,
                         MAP_SIDE_MAX);
            return false;
        }
        if (*text)
            *VEC_PUSH(&cells->filled) = (struct cell){text, pos, splitter->row};
    }
    cells->size = (struct size){int_max(cells->size.width, pos.x), pos.y + 1};
    return true;
}

static bool is_blank(char *line, char separator)
{
    if (separator == '\t' && strchr(line, '\t'))
        return false;
    utf8_trim(line);
    return !*line;
}

static bool cut(struct splitter *splitter, char *text)
{
    for (char *line = cells_next_line(&text); line; line = cells_next_line(&text)) {
        splitter->row++;
        if (is_blank(line, splitter->separator)) {
            if (splitter->first_row && !splitter->blank_row)
                splitter->blank_row = splitter->row;
            continue;
        }
        if (!splitter->first_row)
            splitter->first_row = splitter->row;
        splitter->cells->inner_blank_row = splitter->blank_row;
        if (!split_line(splitter, line))
            return false;
    }
    return true;
}

bool cells_from_csv(char *text, enum quoting quoting, const struct location *where,
                    struct cells *cells)
{
    struct splitter splitter = {.where = where, .cells = cells, .quoting = quoting};
    size_t blank_size = strspn(text, " \n");
    splitter.separator = declared_separator(text + blank_size);
    if (splitter.separator)
        memset(text + blank_size, ' ', strcspn(text + blank_size, "\n"));
    else
        splitter.separator = guess_separator(text);
    return cut(&splitter, text);
}

bool cells_from_words(char *text, const struct location *where, struct cells *cells)
{
    return cut(&(struct splitter){.where = where, .cells = cells, .separator = ' '}, text);
}

bool cell_to_number(const struct cell *cell, int64_t *number)
{
    char word[NAME_BYTES];
    bool has_unicode_minus = strncmp(cell->text, UNICODE_MINUS, strlen(UNICODE_MINUS)) == 0;
    if (!(has_unicode_minus ? STR_FORMAT(word, "-%s", cell->text + strlen(UNICODE_MINUS))
                            : STR_COPY(word, cell->text)))
        return false;
    char *comma = strchr(word, ',');
    if (comma)
        *comma = '.';
    return json_text_to_int64(word, number);
}

void cell_report_unknown(const struct location *where, const struct map_options *options,
                         const char *code, const char *cure)
{
    char shown[WORD_BYTES];
    STR_COPY(shown, code);
    if (options->skip_unknown)
        REPORT_WARNING(where, "unknown cell code \"%s\" is left as floor; %s", shown, cure);
    else
        REPORT_ERROR(where, "unknown cell code \"%s\"; %s", shown, cure);
}
