#include "client/ui/panes/minimap.h"

#include "client/ui/draw/glyph.h"
#include "common/base/str.h"

/* A character shows two dots, one above the other, which makes a dot about square. */
enum { DOTS = 2 };

enum ground { GROUND_NONE, GROUND_REMEMBERED, GROUND_SEEN };

struct chart {
    struct canvas *canvas;
    struct rect area;
    struct rect part;               /* Of the floor. */
    int scale;                      /* Cells along each side of a dot. */
    uint8_t grounds[UINT8_MAX + 1]; /* By the value of a cell. */
};

static int divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

int chart_rows(struct size floor, int columns)
{
    return divide_up(floor.height, DOTS * divide_up(floor.width, columns));
}

static enum ground dot_at(const struct chart *chart, const struct view *view, struct pos dot)
{
    int ground = GROUND_NONE;
    struct rect part = chart->part;
    int right = part.x + int_min((dot.x + 1) * chart->scale, part.width);
    int bottom = part.y + int_min((dot.y + 1) * chart->scale, part.height);
    for (int y = part.y + dot.y * chart->scale; y < bottom; y++) {
        const uint8_t *row = &view->cells[size_index(view->size, (struct pos){0, y})];
        for (int x = part.x + dot.x * chart->scale; x < right; x++)
            ground = int_max(ground, chart->grounds[row[x]]);
    }
    return (enum ground)ground;
}

static void paint_ground(const struct chart *chart, const struct view *view)
{
    static const int32_t blocks[] = {0, 0x2580, 0x2584, 0x2588}; /* Upper, lower, full. */
    static const int32_t letters[] = {0, '\'', '.', ':'};
    for (int y = 0; y < chart->area.height; y++) {
        for (int x = 0; x < chart->area.width; x++) {
            enum ground upper = dot_at(chart, view, (struct pos){x, DOTS * y});
            enum ground lower = dot_at(chart, view, (struct pos){x, DOTS * y + 1});
            int shape = (upper != GROUND_NONE) + 2 * (lower != GROUND_NONE);
            if (shape != 0)
                canvas_put(chart->canvas, (struct pos){chart->area.x + x, chart->area.y + y},
                           chart->canvas->symbols ? blocks[shape] : letters[shape], 1,
                           upper == GROUND_SEEN || lower == GROUND_SEEN ? INK_GREY : INK_MEMORY);
        }
    }
}

static void put_marker(const struct chart *chart, struct pos cell, struct glyph glyph)
{
    if (!rect_holds(chart->part, cell))
        return;
    struct pos screen = {chart->area.x + (cell.x - chart->part.x) / chart->scale,
                         chart->area.y + (cell.y - chart->part.y) / (DOTS * chart->scale)};
    canvas_put(chart->canvas, screen, glyph.character, 1, glyph.style | STYLE_BOLD);
}

static void paint_stairs(const struct chart *chart, const struct view *view,
                         const struct legend_entry *entry)
{
    struct glyph glyph = glyph_of(chart->canvas, &entry->look);
    const int values[] = {entry->code, entry->code | CELL_IN_SIGHT};
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *found = memchr(view->cells, values[i], size_area(view->size));
        if (found)
            put_marker(chart, size_pos(view->size, (size_t)(found - view->cells)), glyph);
    }
}

static struct glyph initial_of(const struct canvas *canvas, const char *name, const char *colour)
{
    struct appearance look = {.ascii = "*"};
    STR_COPY(look.glyph, name);
    STR_COPY(look.colour, colour);
    if ((unsigned char)name[0] < 0x80)
        look.ascii[0] = name[0];
    struct glyph glyph = glyph_of(canvas, &look);
    glyph.style |= STYLE_REVERSE;
    return glyph;
}

static void paint_markers(const struct chart *chart, const struct scene *scene)
{
    const struct view *view = &scene->view;
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (words_hold("stairsNext,stairsBack", entry->type))
            paint_stairs(chart, view, entry);
    }
    struct nearest_things friends = scene_nearest(scene, "player");
    for (int i = 0; i < friends.count; i++)
        put_marker(chart, thing_pos(friends.at[i]),
                   initial_of(chart->canvas, friends.at[i]->name, friends.at[i]->look.colour));
    if (!scene_you_are(scene, "dead"))
        put_marker(chart, scene_you(scene),
                   initial_of(chart->canvas, view->you.name, view->you.colour));
}

void chart_paint(struct canvas *canvas, struct rect area, const struct scene *scene,
                 struct rect part)
{
    const struct view *view = &scene->view;
    struct chart chart = {.canvas = canvas, .part = part};
    chart.scale =
        int_max(divide_up(part.width, area.width), divide_up(part.height, DOTS * area.height));
    int columns = divide_up(part.width, chart.scale);
    int rows = divide_up(part.height, DOTS * chart.scale);
    chart.area = (struct rect){area.x + (area.width - columns) / 2,
                               area.y + (area.height - rows) / 2, columns, rows};
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (entry->code > CELL_UNKNOWN && entry->code <= CELL_CODE_MASK &&
            !words_hold("wall,hole", entry->type)) {
            chart.grounds[entry->code] = GROUND_REMEMBERED;
            chart.grounds[entry->code | CELL_IN_SIGHT] = GROUND_SEEN;
        }
    }
    paint_ground(&chart, view);
    paint_markers(&chart, scene);
}
