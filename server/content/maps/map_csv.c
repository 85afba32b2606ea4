/* Maps from spreadsheets: a letter or a phrase for each cell, or a layer from Tiled. Tiled writes
 * -1 for an empty cell, a tile's "name" property if it has one, and else its id. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/maps/cells.h"
#include "server/content/maps/map.h"
#include "server/content/maps/phrase.h"
#include "server/content/maps/wall_ids.h"

#define NO_BREAK_SPACE "\xc2\xa0"

enum { TILED_EMPTY = -1, HEADING_CELLS_MIN = 4, CODE_BYTES_MAX = 2 };

static const struct {
    const char *code;
    enum terrain terrain;
} codes[] = {
    {"w", TERRAIN_WALL},        {"+", TERRAIN_DOOR_OPEN}, {"-", TERRAIN_DOOR_CLOSED},
    {"s", TERRAIN_STAIRS_NEXT}, {"@", TERRAIN_FLOOR},
};

struct sheet {
    struct load_context *context;
    struct plan_builder *builder;
    const struct map_options *options;
    struct cells cells;
    /* Not in the first release, nor with --skip-unknown, under which such cells were floor. */
    bool has_phrases;
};

static int find_code(const struct cell *cell)
{
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (str_equal_nocase(cell->text, codes[i].code))
            return (int)i;
    return -1;
}

/* The terrain that a code or a terrain's name stands for, or -1. */
static int named_terrain(const struct cell *cell)
{
    int code = find_code(cell);
    return code >= 0 ? (int)codes[code].terrain : map_legend_terrain_named(cell->text);
}

static void draw_named(struct plan_builder *builder, const struct cell *cell)
{
    builder_set_terrain(builder, cell->pos, (enum terrain)named_terrain(cell));
    if (*cell->text == '@') {
        struct location where = builder_locate_cell(builder, cell->row, cell->pos, cell->text);
        builder_mark_start(builder, &where, cell->pos);
    }
}

/* Whether nothing in the cell's row belongs in a map. */
static bool is_stray_row(const struct sheet *sheet, const struct cell *cell)
{
    const struct cells *cells = &sheet->cells;
    const struct cell *other = cell;
    while (other > cells->filled.at && other[-1].row == cell->row)
        other--;
    int64_t number = 0;
    for (; other < cells->filled.at + cells->filled.count && other->row == cell->row; other++)
        if (find_code(other) >= 0 || strlen(other->text) == 1 || cell_to_number(other, &number))
            return false;
    return true;
}

/* Where the fault is in how the file is laid out, rather than in this cell. Else null. */
static const char *cure_for_layout(const struct sheet *sheet, const struct cell *cell)
{
    if (strlen(cell->text) <= CODE_BYTES_MAX)
        return NULL;
    if (sheet->cells.size.width == 1)
        return "part the cells with commas, or give a drawn map a name that ends in .txt";
    return is_stray_row(sheet, cell)
               ? "if this row is a title, a heading or a note, delete it, since every row is map"
               : NULL;
}

static void report_unknown(const struct sheet *sheet, const struct cell *cell,
                           const char *usual_cure)
{
    const char *layout = cure_for_layout(sheet, cell);
    struct location where =
        builder_locate_cell(sheet->builder, cell->row, cell->pos,
                            sheet->cells.size.width == 1 && layout ? layout : cell->text);
    struct cure cure = cure_suggest(phrase_suggest(sheet->context, cell->text), usual_cure);
    if (phrase_is_known(sheet->context, cell->text))
        cure = cure_suggest(NULL, "leave out --skip-unknown to have it placed");
    cell_report_unknown(&where, sheet->options, cell->text, layout ? layout : cure.text);
}

/* For any cell but a code, a tile's id or, in a layer, a plain terrain. */
static void draw_phrase(const struct sheet *sheet, const struct cell *cell, const char *usual_cure)
{
    struct plan_builder *builder = sheet->builder;
    struct location where = builder_locate_cell(builder, cell->row, cell->pos, cell->text);
    struct symbol symbol;
    if (!sheet->has_phrases ||
        !phrase_read(sheet->context, &where, (struct phrase){.text = cell->text}, &symbol)) {
        report_unknown(sheet, cell, usual_cure);
        return;
    }
    const struct cells *cells = &sheet->cells;
    if (cell == cells->filled.at && cells->filled.count > 1 && cell[1].row != cell->row &&
        symbol.entity.name && !phrase_is_plain(sheet->context, cell->text))
        REPORT_WARNING(&where, "this places a %s; if this row is a title, delete it",
                       symbol.entity.type->name);
    builder->plan.tiles[size_index(builder->plan.size, cell->pos)] = symbol.tile;
    map_legend_furnish(builder, &where, &symbol, cell->pos);
}

static void read_codes(const struct sheet *sheet)
{
    if (!builder_begin(sheet->builder, sheet->cells.size))
        return;
    VEC_EACH (const struct cell, cell, &sheet->cells.filled) {
        if (find_code(cell) >= 0)
            draw_named(sheet->builder, cell);
        else
            draw_phrase(sheet, cell,
                        "use the name of a monster, an item or a terrain, w (wall), + (open door), "
                        "- (closed door), s (stairs), @ (start) or an empty cell (floor)");
    }
}

/* Tiled leaves no cell empty, so any around a full block are only a comma that ends a row, or spare
 * rows. With gaps inside, it was typed into a sheet, whose empty rows and columns are floor too. */
static struct size trim_layer(struct cells *cells)
{
    struct size size = {0, 0};
    int top = cells->filled.at[0].pos.y;
    VEC_EACH (const struct cell, cell, &cells->filled)
        size = (struct size){int_max(size.width, cell->pos.x + 1), cell->pos.y - top + 1};
    if (cells->filled.count < size_area(size))
        return cells->size;
    VEC_EACH (struct cell, cell, &cells->filled)
        cell->pos.y -= top;
    return size;
}

static void warn_of_gaps(const struct plan_builder *builder, const struct cells *cells)
{
    struct size size = builder->plan.size;
    size_t gap = 0;
    while (gap < cells->filled.count && size_index(size, cells->filled.at[gap].pos) == gap)
        gap++;
    if (gap == size_area(size) || cells->inner_blank_row)
        return;
    struct pos pos = size_pos(size, gap);
    REPORT_WARNING(&builder->where,
                   "x %d, y %d has no tile id, so it is floor, as is every such cell; write -1 if "
                   "you mean that",
                   pos.x, pos.y);
}

static void warn_of_column_numbers(const struct plan_builder *builder, const struct cells *cells)
{
    int64_t first = 0;
    if (!cell_to_number(cells->filled.at, &first) || (first != 0 && first != 1))
        return;
    int64_t count = 0;
    VEC_EACH (const struct cell, cell, &cells->filled) {
        int64_t number = 0;
        if (cell->pos.y > 0)
            break;
        if (!cell_to_number(cell, &number) || number != first + count++)
            return;
    }
    if (count >= HEADING_CELLS_MIN)
        REPORT_WARNING(&builder->where,
                       "row %d counts upward like a heading, and is read as map; "
                       "delete it if it is one",
                       cells->filled.at[0].row);
}

/* How many cells hold each sort of thing. */
struct census {
    size_t codes;
    size_t names; /* Codes, and the names of terrains. */
    size_t numbers;
    size_t empty_tiles;
};

static struct census take_census(const struct cells *cells)
{
    struct census census = {0};
    VEC_EACH (const struct cell, cell, &cells->filled) {
        int64_t number = 0;
        bool is_number = cell_to_number(cell, &number);
        census.numbers += is_number;
        census.empty_tiles += is_number && number == TILED_EMPTY;
        census.codes += find_code(cell) >= 0;
        census.names += !is_number && named_terrain(cell) >= 0;
    }
    return census;
}

/* Among named tiles, one that was left unnamed is as likely to be floor. */
static void warn_of_unnamed_tile(const struct plan_builder *builder, const struct cell *cell)
{
    struct location where = builder_locate_cell(builder, cell->row, cell->pos, cell->text);
    REPORT_WARNING(&where,
                   "tile %s has no name, so it is a wall; name it in Tiled, or say which ids are "
                   "walls with --walls",
                   cell->text);
}

static void read_layer(struct sheet *sheet, struct census census)
{
    struct plan_builder *builder = sheet->builder;
    struct cells *cells = &sheet->cells;
    const struct map_options *options = sheet->options;
    struct wall_ids walls;
    if (options->walls && !wall_ids_parse(&walls, options->walls, &builder->where))
        return;
    if (!options->walls && census.numbers && !census.empty_tiles) {
        REPORT_ERROR(&builder->where,
                     "these are tile ids, with no -1 to mark the floor; say which are "
                     "walls with --walls ID,ID-ID, or \"walls\" in campaign.json");
        return;
    }
    if (!builder_begin(builder, trim_layer(cells)))
        return;
    warn_of_column_numbers(builder, cells);
    if (census.empty_tiles && !census.names)
        warn_of_gaps(builder, cells);
    bool has_wall = false;
    VEC_EACH (const struct cell, cell, &cells->filled) {
        int64_t id = 0;
        if (census.names && named_terrain(cell) >= 0) {
            draw_named(builder, cell);
        } else if (!cell_to_number(cell, &id)) {
            draw_phrase(sheet, cell,
                        "use a tile id, -1 (floor), or a tile that is named w (wall), + (open "
                        "door), - (closed door), s (stairs), @ (start) or floor");
        } else if (id != TILED_EMPTY && (!options->walls || wall_ids_hold(&walls, id))) {
            builder_set_terrain(builder, cell->pos, TERRAIN_WALL);
            has_wall = true;
            if (census.names && !options->walls)
                warn_of_unnamed_tile(builder, cell);
        }
    }
    if (options->walls && !has_wall && !census.names)
        REPORT_WARNING(&builder->where, "no tile here is among --walls %.40s; check the ids",
                       options->walls);
}

/* A stray number among phrases is a slip, and does not make the sheet a layer of tile ids. */
static bool is_layer(const struct sheet *sheet, struct census census)
{
    size_t phrases = sheet->has_phrases && !sheet->options->walls
                         ? sheet->cells.filled.count - census.numbers - census.names
                         : 0;
    return census.numbers > census.codes + phrases ||
           (sheet->context->bundle_version >= 2 &&
            (census.empty_tiles || census.names > 2 * census.codes));
}

/* Text that is pasted into a sheet often has these between its words. */
static void replace_no_break_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool is_one = strncmp(from, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;
        *to++ = (char)(is_one ? ' ' : *from);
        from += is_one;
    }
    *to = '\0';
}

void map_csv_read(struct load_context *context, struct plan_builder *builder, char *text,
                  const struct map_options *options)
{
    struct sheet sheet = {.context = context,
                          .builder = builder,
                          .options = options,
                          .has_phrases = context->bundle_version >= 2 && !options->skip_unknown};
    if (sheet.has_phrases)
        replace_no_break_spaces(text);
    if (cells_from_csv(text, sheet.has_phrases ? QUOTES_WITHIN : QUOTES_AROUND, &builder->where,
                       &sheet.cells)) {
        struct census census = take_census(&sheet.cells);
        if (context->bundle_version < 2)
            census.names = 0;
        if (is_layer(&sheet, census))
            read_layer(&sheet, census);
        else
            read_codes(&sheet);
    }
    builder_limit_entities(builder);
    if (builder->plan.tiles && sheet.cells.inner_blank_row)
        REPORT_WARNING(&builder->where,
                       "row %d is a blank line inside the map, so it is a row of "
                       "floor; delete it unless you mean that",
                       sheet.cells.inner_blank_row);
    VEC_FREE(&sheet.cells.filled);
}
