/* Tile files (*.data): whole numbers, row by row. */
#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/content/maps/cells.h"
#include "server/content/maps/map.h"

enum { FIRST_FLOOR_TILE = 1, FIRST_DARK_TILE = 35, FIRST_WALL_TILE = 40 };

/* The sizes of tile files that are known to come on one line. */
static const struct {
    int count;
    int width;
} known_widths[] = {{1710, 57}, {16200, 180}};

struct lines {
    int count;
    int first_length;
    int odd_row; /* The first whose length differs from that, or 0. */
    int odd_length;
};

static struct lines measure_lines(const struct cells *cells)
{
    struct lines lines = {0};
    int length = 0;
    for (size_t i = 0; i < cells->filled.count; i++) {
        const struct cell *cell = &cells->filled.at[i];
        length++;
        if (i + 1 < cells->filled.count && cell[1].row == cell->row)
            continue;
        if (!lines.count++)
            lines.first_length = length;
        if (length != lines.first_length && !lines.odd_row) {
            lines.odd_row = cell->row;
            lines.odd_length = length;
        }
        length = 0;
    }
    return lines;
}

/* 0 after an error. */
static int find_width(const struct location *where, const struct cells *cells, int given)
{
    int count = (int)cells->filled.count;
    struct lines lines = measure_lines(cells);
    bool has_rows = lines.count > 1 && (lines.first_length > 1 || lines.odd_row);
    if (given > 0 && count % given) {
        REPORT_ERROR(where, "its %d values do not make whole rows of %d; check --width", count,
                     given);
        return 0;
    }
    if (given > 0 && has_rows && !lines.odd_row && lines.first_length != given)
        REPORT_WARNING(where, "its lines hold %d values each, but it is read as --width %d says",
                       lines.first_length, given);
    if (given > 0)
        return given;
    if (has_rows && lines.odd_row) {
        REPORT_ERROR(where,
                     "row %d has %d values, and the first row has %d; make the rows equal, or "
                     "give --width if the lines are not rows",
                     lines.odd_row, lines.odd_length, lines.first_length);
        return 0;
    }
    if (has_rows)
        return lines.first_length;
    for (size_t i = 0; i < COUNT_OF(known_widths); i++)
        if (known_widths[i].count == count)
            return known_widths[i].width;
    REPORT_ERROR(where,
                 "nothing shows where the rows of its %d values end; give --width N, or "
                 "\"width\" in campaign.json, or put each row on a line",
                 count);
    return 0;
}

static uint8_t tile_for(int64_t value)
{
    if (value < FIRST_FLOOR_TILE)
        return TERRAIN_HOLE;
    if (value >= FIRST_WALL_TILE)
        return TERRAIN_WALL;
    return value < FIRST_DARK_TILE ? TERRAIN_FLOOR : TERRAIN_FLOOR | TILE_DARK;
}

/* A stray word upsets the count, so it is reported even where the width is then unknown. */
static void read_tiles(struct plan_builder *builder, const struct cells *cells,
                       const struct map_options *options)
{
    for (size_t i = 0; i < cells->filled.count; i++) {
        const struct cell *cell = &cells->filled.at[i];
        int64_t value = 0;
        if (!cell_to_number(cell, &value) || value < 0) {
            struct location where =
                location_part(&builder->where, 0, "row %d, column %d", cell->row, cell->pos.x + 1);
            where = location_repeating(&where, cell->text);
            cell_report_unknown(&where, options, cell->text,
                                "use 0 (hole), 1 to 39 (floor) or 40 and up (wall), and no title");
        } else if (builder->plan.tiles) {
            builder->plan.tiles[i] = tile_for(value);
        }
    }
}

static bool has_gap(const struct plan_builder *builder, const struct cells *cells)
{
    for (size_t i = 0; i < cells->filled.count; i++) {
        const struct cell *cell = &cells->filled.at[i];
        int expected = i && cell[-1].row == cell->row ? cell[-1].pos.x + 1 : 0;
        if (cell->pos.x != expected) {
            REPORT_ERROR(&builder->where, "row %d, column %d: this cell is empty; give it a number",
                         cell->row, expected + 1);
            return true;
        }
    }
    return false;
}

void map_data_read(struct plan_builder *builder, char *text, const struct map_options *options)
{
    struct cells cells = {0};
    bool cut = strpbrk(text, ",;") ? cells_from_csv(text, QUOTES_AROUND, &builder->where, &cells)
                                   : cells_from_words(text, &builder->where, &cells);
    if (cut && !cells.filled.count) {
        builder_begin(builder, (struct size){0, 0});
    } else if (cut && !has_gap(builder, &cells)) {
        int width = find_width(&builder->where, &cells, options->width);
        if (width)
            builder_begin(builder, (struct size){width, (int)cells.filled.count / width});
        read_tiles(builder, &cells, options);
    }
    VEC_FREE(&cells.filled);
}
