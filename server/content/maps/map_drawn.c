/* Drawn maps (*.txt): one character for each cell, with a legend above or below. */
#include <utf8proc.h>

#include "common/base/str.h"
#include "common/text/utf8.h"
#include "server/content/maps/cells.h"
#include "server/content/maps/map.h"
#include "server/content/maps/map_legend.h"

enum { HEADER_LINES_MAX = 16 };

struct row {
    const char *text;
    int line;
};

struct drawing {
    struct loader *loader;
    struct draft *draft;
    symbol_list symbols;
    struct row rows[MAP_SIDE_MAX];
    struct size size;
    int blank_lines; /* Since the last row. They are rows only if another follows. */
};

static void trim_end(char *line)
{
    for (size_t size = strlen(line); size && strchr(" \t", line[size - 1]); size--)
        line[size - 1] = '\0';
}

static bool read_header_line(const struct site *site, char *line, cJSON *header)
{
    size_t size = strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (size < 3 || line[size] != ':')
        return false;
    line[size] = '\0';
    if (!header || cJSON_GetArraySize(header) == HEADER_LINES_MAX) {
        struct site note = site_repeating(site, "note");
        SITE_WARNING(&note, "\"%.40s:\" means nothing here; begin a comment with //", line);
        return true;
    }
    utf8_trim(line + size + 1);
    cJSON *value = cJSON_AddStringToObject(header, line, line + size + 1);
    value->valueint = site->line;
    return true;
}

static void add_row(struct drawing *drawing, const char *text, int line)
{
    int y = drawing->size.height ? drawing->size.height + drawing->blank_lines : 0;
    if (drawing->size.height && drawing->blank_lines && y < MAP_SIDE_MAX) {
        struct site site = site_on_line(&drawing->draft->site, line - 1);
        site = site_repeating(&site, "blank line");
        SITE_WARNING(&site, "a blank line inside the drawing is a row of spaces; delete it unless "
                            "you mean that");
    }
    if (y < MAP_SIDE_MAX)
        drawing->rows[y] = (struct row){text, line};
    drawing->size = (struct size){int_max(drawing->size.width, (int)utf8_length(text)), y + 1};
    drawing->blank_lines = 0;
}

static void sort_lines(struct drawing *drawing, char *text, cJSON *header)
{
    struct site site = drawing->draft->site;
    for (char *line = cells_next_line(&text); line; line = cells_next_line(&text)) {
        site.line++;
        trim_end(line);
        if (!*line) {
            drawing->blank_lines++;
            continue;
        }
        bool is_comment = strncmp(line + strspn(line, " \t"), "//", 2) == 0;
        if (!is_comment && !map_legend_read_line(drawing->loader, &site, line, &drawing->symbols) &&
            (drawing->size.height || !read_header_line(&site, line, header)))
            add_row(drawing, line, site.line);
    }
}

static void report_unknown(const struct drawing *drawing, const struct site *site, const char *text)
{
    if (*text == '\t')
        map_report_unknown(
            site, &drawing->loader->options, "tab",
            "draw with spaces, or give a spreadsheet's file a name that ends in .csv");
    else
        map_report_unknown(site, &drawing->loader->options, text,
                           "add a line for it to the legend, such as: X = wall");
}

static void draw_cell(struct drawing *drawing, struct pos pos, int32_t code)
{
    struct draft *draft = drawing->draft;
    const struct symbol *symbol = map_legend_find(&drawing->symbols, code);
    if (symbol)
        draft->plan.tiles[size_index(draft->plan.size, pos)] = symbol->tile;
    if (symbol && !symbol->entity.type && code != '@')
        return;
    char text[GLYPH_BYTES] = "";
    utf8proc_encode_char(code, (uint8_t *)text);
    struct site site = draft_cell_site(draft, drawing->rows[pos.y].line, pos, text);
    if (!symbol) {
        report_unknown(drawing, &site, text);
        return;
    }
    if (code == '@')
        draft_mark_start(draft, &site, pos);
    if (symbol->entity.type && draft->entities.count <= LEVEL_ENTITIES_MAX) {
        struct entity *entity = VEC_PUSH(&draft->entities);
        *entity = symbol->entity;
        entity->site = site_part(&draft->site, 0, "the %s at %s", entity->type->name, site.what);
        entity->site.repeat_key = site.repeat_key;
        entity->pos = pos;
    }
}

/* Editors drop the spaces that end a line, so what is past its end has their terrain. */
static void draw_row(struct drawing *drawing, int y)
{
    struct plan *plan = &drawing->draft->plan;
    memset(&plan->tiles[size_index(plan->size, (struct pos){0, y})],
           map_legend_find(&drawing->symbols, ' ')->tile, (size_t)plan->size.width);
    const uint8_t *at = (const uint8_t *)drawing->rows[y].text;
    for (int x = 0; at && *at && x < drawing->size.width; x++) {
        int32_t code = 0;
        at += int_max(1, (int)utf8proc_iterate(at, -1, &code));
        draw_cell(drawing, (struct pos){x, y}, code == 0xA0 ? ' ' : code);
    }
}

void map_drawn_read(struct loader *loader, struct draft *draft, char *text, cJSON *header)
{
    struct drawing drawing = {.loader = loader, .draft = draft};
    map_legend_begin(&draft->site, &drawing.symbols);
    sort_lines(&drawing, text, header);
    if (draft_begin(draft, drawing.size))
        for (int y = 0; y < drawing.size.height; y++)
            draw_row(&drawing, y);
    if (draft->entities.count > LEVEL_ENTITIES_MAX) {
        SITE_ERROR(&draft->site, "the limit for a level is %d entities; draw fewer",
                   LEVEL_ENTITIES_MAX);
        draft->entities.count = 0;
    }
    VEC_FREE(&drawing.symbols);
}
