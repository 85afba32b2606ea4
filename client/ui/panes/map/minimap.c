#include "client/ui/panes/map/minimap.h"

#include "client/ui/draw/glyph.h"
#include "client/ui/game/landmarks.h"
#include "common/base/str.h"

/* A character shows two dots, one above the other, which makes a dot about square. */
enum { DOTS = 2 };

enum ground { GROUND_NONE, GROUND_REMEMBERED, GROUND_SEEN };

struct minimap {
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

int minimap_rows(struct size floor, int columns)
{
    return divide_up(floor.height, DOTS * divide_up(floor.width, columns));
}

static enum ground dot_at(const struct minimap *minimap, const struct view *view, struct pos dot)
{
    int ground = GROUND_NONE;
    struct rect part = minimap->part;
    int right = part.x + int_min((dot.x + 1) * minimap->scale, part.width);
    int bottom = part.y + int_min((dot.y + 1) * minimap->scale, part.height);
    for (int y = part.y + dot.y * minimap->scale; y < bottom; y++) {
        const uint8_t *row = &view->cells[size_index(view->size, (struct pos){0, y})];
        for (int x = part.x + dot.x * minimap->scale; x < right; x++)
            ground = int_max(ground, minimap->grounds[row[x]]);
    }
    return (enum ground)ground;
}

static void paint_ground(const struct minimap *minimap, const struct view *view)
{
    static const int32_t blocks[] = {0, 0x2580, 0x2584, 0x2588}; /* Upper, lower, full. */
    static const int32_t letters[] = {0, '\'', '.', ':'};
    for (int y = 0; y < minimap->area.height; y++) {
        for (int x = 0; x < minimap->area.width; x++) {
            enum ground upper = dot_at(minimap, view, (struct pos){x, DOTS * y});
            enum ground lower = dot_at(minimap, view, (struct pos){x, DOTS * y + 1});
            int shape = (upper != GROUND_NONE) + 2 * (lower != GROUND_NONE);
            if (shape != 0)
                canvas_put(minimap->canvas, (struct pos){minimap->area.x + x, minimap->area.y + y},
                           minimap->canvas->symbols ? blocks[shape] : letters[shape], 1,
                           upper == GROUND_SEEN || lower == GROUND_SEEN ? INK_GREY : INK_MEMORY);
        }
    }
}

static void put_marker(const struct minimap *minimap, struct pos cell, struct glyph glyph)
{
    if (!rect_holds(minimap->part, cell))
        return;
    struct pos screen = {minimap->area.x + (cell.x - minimap->part.x) / minimap->scale,
                         minimap->area.y + (cell.y - minimap->part.y) / (DOTS * minimap->scale)};
    canvas_put(minimap->canvas, screen, glyph.character, 1, glyph.style | STYLE_BOLD);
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

static void paint_markers(const struct minimap *minimap, const struct game *game)
{
    const struct view *view = &game->view;
    landmark_list landmarks = landmarks_list(view);
    VEC_EACH (const struct landmark, landmark, &landmarks)
        put_marker(minimap, landmark->pos, glyph_of(minimap->canvas, landmark->look));
    VEC_FREE(&landmarks);
    struct nearest_things friends = game_nearest(game, "player");
    for (int i = 0; i < friends.count; i++)
        put_marker(minimap, thing_pos(friends.at[i]),
                   initial_of(minimap->canvas, friends.at[i]->name, friends.at[i]->look.colour));
    if (!game_you_are(game, "dead"))
        put_marker(minimap, game_you(game),
                   initial_of(minimap->canvas, view->you.name, view->you.colour));
}

static struct minimap fit(struct rect area, struct rect part)
{
    struct minimap minimap = {.part = part};
    minimap.scale =
        int_max(divide_up(part.width, area.width), divide_up(part.height, DOTS * area.height));
    int columns = divide_up(part.width, minimap.scale);
    int rows = divide_up(part.height, DOTS * minimap.scale);
    minimap.area = (struct rect){area.x + (area.width - columns) / 2,
                                 area.y + (area.height - rows) / 2, columns, rows};
    return minimap;
}

struct pos minimap_cell_at(struct rect area, struct rect part, struct pos screen)
{
    struct minimap minimap = fit(area, part);
    return (struct pos){part.x + (screen.x - minimap.area.x) * minimap.scale,
                        part.y + (screen.y - minimap.area.y) * DOTS * minimap.scale};
}

void minimap_paint(struct canvas *canvas, struct rect area, const struct game *game,
                   struct rect part)
{
    const struct view *view = &game->view;
    struct minimap minimap = fit(area, part);
    minimap.canvas = canvas;
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (entry->code > CELL_UNKNOWN && entry->code <= CELL_CODE_MASK &&
            !words_hold("wall,hole", entry->type)) {
            minimap.grounds[entry->code] = GROUND_REMEMBERED;
            minimap.grounds[entry->code | CELL_IN_SIGHT] = GROUND_SEEN;
        }
    }
    paint_ground(&minimap, view);
    paint_markers(&minimap, game);
}
