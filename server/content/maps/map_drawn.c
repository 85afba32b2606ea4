/* Drawn maps (*.txt): one character for each cell, with a legend above or below. */

#include "common/base/str.h"
#include "common/text/native/json_build.h"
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
    struct load_context *context;
    struct plan_builder *builder;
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

static bool read_header_line(const struct location *where, char *line, struct json_node *header)
{
    size_t size = strspn(line, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (size < 3 || line[size] != ':')
        return false;
    line[size] = '\0';
    if (!header || json_count(header) == HEADER_LINES_MAX) {
        struct location note = location_repeating(where, "note");
        REPORT_WARNING(&note, "\"%.40s:\" means nothing here; begin a comment with //", line);
        return true;
    }
    utf8_trim(line + size + 1);
    json_add_text(header, line, line + size + 1, where->line);
    return true;
}

static void add_row(struct drawing *drawing, const char *text, int line)
{
    int y = drawing->size.height ? drawing->size.height + drawing->blank_lines : 0;
    if (drawing->size.height && drawing->blank_lines && y < MAP_SIDE_MAX) {
        struct location where = location_on_line(&drawing->builder->where, line - 1);
        where = location_repeating(&where, "blank line");
        REPORT_WARNING(&where,
                       "a blank line inside the drawing is a row of spaces; delete it unless "
                       "you mean that");
    }
    if (y < MAP_SIDE_MAX)
        drawing->rows[y] = (struct row){text, line};
    drawing->size = (struct size){int_max(drawing->size.width, (int)utf8_length(text)), y + 1};
    drawing->blank_lines = 0;
}

static void sort_lines(struct drawing *drawing, char *text, struct json_node *header)
{
    struct location where = drawing->builder->where;
    for (char *line = cells_next_line(&text); line; line = cells_next_line(&text)) {
        where.line++;
        trim_end(line);
        if (!*line) {
            drawing->blank_lines++;
            continue;
        }
        bool is_comment = strncmp(line + strspn(line, " \t"), "//", 2) == 0;
        if (!is_comment &&
            !map_legend_read_line(drawing->context, &where, line, &drawing->symbols) &&
            (drawing->size.height || !read_header_line(&where, line, header)))
            add_row(drawing, line, where.line);
    }
}

static void report_unknown(const struct drawing *drawing, const struct location *where,
                           const char *text)
{
    if (*text == '\t')
        cell_report_unknown(
            where, &drawing->context->options, "tab",
            "draw with spaces, or give a spreadsheet's file a name that ends in .csv");
    else
        cell_report_unknown(where, &drawing->context->options, text,
                            "add a line for it to the legend, such as: X = wall");
}

static void draw_cell(struct drawing *drawing, struct pos pos, int32_t code)
{
    struct plan_builder *builder = drawing->builder;
    const struct symbol *symbol = map_legend_find(&drawing->symbols, code);
    if (symbol)
        builder->plan.tiles[size_index(builder->plan.size, pos)] = symbol->tile;
    char text[GLYPH_BYTES] = "";
    utf8_encode(code, text);
    /* Most cells are bare terrain, and not worth putting into words. */
    struct location where =
        symbol && !symbol->entity.type && code != '@'
            ? builder->where
            : builder_locate_cell(builder, drawing->rows[pos.y].line, pos, text);
    if (symbol)
        map_legend_furnish(builder, &where, symbol, pos);
    else
        report_unknown(drawing, &where, text);
}

/* Editors drop the spaces that end a line, so what is past its end has their terrain. */
static void draw_row(struct drawing *drawing, int y)
{
    struct plan *plan = &drawing->builder->plan;
    memset(&plan->tiles[size_index(plan->size, (struct pos){0, y})],
           map_legend_find(&drawing->symbols, ' ')->tile, (size_t)plan->size.width);
    const char *at = drawing->rows[y].text;
    for (int x = 0; at && *at && x < drawing->size.width; x++) {
        int32_t code = 0;
        at += int_max(1, (int)utf8_decode(at, UTF8_BYTES_MAX, &code));
        draw_cell(drawing, (struct pos){x, y}, code == 0xA0 ? ' ' : code);
    }
}

void map_drawn_read(struct load_context *context, struct plan_builder *builder, char *text,
                    struct json_node *header)
{
    struct drawing drawing = {.context = context, .builder = builder};
    map_legend_begin(&builder->where, &drawing.symbols);
    sort_lines(&drawing, text, header);
    if (builder_begin(builder, drawing.size))
        for (int y = 0; y < drawing.size.height; y++)
            draw_row(&drawing, y);
    builder_limit_entities(builder);
    VEC_FREE(&drawing.symbols);
}
