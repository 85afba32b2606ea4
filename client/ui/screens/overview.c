/* All that the party knows of the floor. Where that does not fit, it is shrunk to a minimap, and
 * can be scrolled at its true size. */
#include "client/ui/draw/glyph.h"
#include "client/ui/game/landmarks.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/map/map.h"
#include "client/ui/panes/map/minimap.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "common/base/str.h"

enum { SCROLL_COLUMNS = 8, SCROLL_ROWS = 4, KEY_ROWS_MAX = 4, KEY_KINDS_MAX = 16 };

struct overview {
    bool zoomed;
    int key_rows;      /* As last painted. */
    struct pos centre; /* The floor's cell in the middle of the screen, when zoomed. */
};

/* The smallest rectangle round all that the party has seen. */
static struct rect known_part(const struct game *game)
{
    const struct view *view = &game->view;
    struct pos low = game_focus(game);
    struct pos high = low;
    for (size_t i = 0; i < size_area(view->size); i++) {
        struct pos cell = size_pos(view->size, i);
        if (view->cells[i] != CELL_UNKNOWN) {
            low = (struct pos){int_min(low.x, cell.x), int_min(low.y, cell.y)};
            high = (struct pos){int_max(high.x, cell.x), int_max(high.y, cell.y)};
        }
    }
    return (struct rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static struct rect map_area(const struct overview *overview, struct size screen)
{
    return (struct rect){0, 1, screen.width, screen.height - 2 - overview->key_rows};
}

/* The open ticket, and a name for each look among the landmarks. */
static void write_key(struct pen *pen, const struct view *view, const landmark_list *landmarks)
{
    if (view->you.ticket[0]) {
        pen_column(pen, INK_PINK, view->you.ticket, pen->area.width);
        pen_next_line(pen);
    }
    struct glyph named[KEY_KINDS_MAX];
    int count = 0;
    for (size_t i = landmarks->count; i-- > 0 && count < KEY_KINDS_MAX;) {
        const struct landmark *landmark = &landmarks->at[i];
        named[count] = glyph_of(pen->canvas, landmark->look);
        int same = 0;
        while (named[same].character != named[count].character ||
               named[same].style != named[count].style)
            same++;
        if (same < count)
            continue;
        count++;
        if (pen->x > 0 &&
            pen->x + 2 + canvas_text_width(pen->canvas, landmark->name) > pen->area.width)
            pen_next_line(pen);
        glyph_write(pen, landmark->look);
        pen_format(pen, INK_GREY, "%s  ", landmark->name);
    }
    if (pen->x > 0)
        pen_next_line(pen);
}

/* Above the last row. Returns how many rows it took. */
static int paint_key(struct canvas *canvas, const struct view *view, const landmark_list *landmarks)
{
    struct pen pen = pen_in(canvas, (struct rect){1, 0, canvas->size.width - 1, 0});
    write_key(&pen, view, landmarks);
    int rows = int_min(pen.y, KEY_ROWS_MAX);
    pen = pen_in(canvas, (struct rect){1, canvas->size.height - 1 - rows, pen.area.width, rows});
    write_key(&pen, view, landmarks);
    return rows;
}

static bool fits(struct rect known, struct rect area)
{
    return known.width <= area.width && known.height <= area.height;
}

/* Along one axis: the middle nearest to `wanted` that wastes no room. */
static int settle(int wanted, int known_from, int known_length, int room)
{
    if (known_length <= room)
        return known_from - (room - known_length) / 2 + room / 2;
    return int_clamp(wanted - room / 2, known_from, known_from + known_length - room) + room / 2;
}

static void paint_title(struct canvas *canvas, const struct view *view, struct rect known,
                        struct rect shown)
{
    const char *const ways[] = {
        shown.x > known.x ? " west" : "",
        shown.y > known.y ? " north" : "",
        shown.y + shown.height < known.y + known.height ? " south" : "",
        shown.x + shown.width < known.x + known.width ? " east" : "",
    };
    char more[LINE_BYTES];
    STR_FORMAT(more, "more:%s%s%s%s", ways[0], ways[1], ways[2], ways[3]);
    struct pen pen = pen_in(canvas, rect_inset(canvas_area(canvas), 1, 0));
    pen_format(&pen, STYLE_TITLE, "Floor %d  ", view->floor);
    pen_column(&pen, INK_GREY, view->you.place,
               pen_right(&pen, INK_GREY, str_equal(more, "more:") ? "" : more));
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct overview *overview = state;
    const struct game *game = ui_shown_game(ui);
    landmark_list landmarks = landmarks_list(&game->view);
    overview->key_rows = paint_key(canvas, &game->view, &landmarks);
    struct rect area = map_area(overview, canvas->size);
    struct rect known = known_part(game);
    struct rect shown = known;
    if (fits(known, area) || overview->zoomed) {
        overview->centre.x = settle(overview->centre.x, known.x, known.width, area.width);
        overview->centre.y = settle(overview->centre.y, known.y, known.height, area.height);
        shown = (struct rect){overview->centre.x - area.width / 2,
                              overview->centre.y - area.height / 2, area.width, area.height};
        struct map_pane pane = {canvas, area, {shown.x, shown.y}};
        map_paint(&pane, game, 0);
        VEC_EACH (const struct landmark, landmark, &landmarks)
            map_shade(&pane, &game->view, landmark->pos, WASH_SELECTED);
    } else {
        minimap_paint(canvas, area, game, known);
    }
    const char *tour = landmarks.count > 0 ? "landmarks" : NULL;
    VEC_FREE(&landmarks);
    canvas_add_hotspot(canvas, area, CODE_CLICK, 0);
    paint_title(canvas, &game->view, known, shown);
    if (fits(known, area))
        KEY_HINTS(ui, canvas, {ACTION_FIGHT, tour}, {ACTION_BACK, "back"});
    else
        KEY_HINTS(ui, canvas, {ACTION_MOVE, overview->zoomed ? "scroll" : NULL},
                  {ACTION_CONFIRM, overview->zoomed ? "zoom out" : "zoom in"}, {ACTION_FIGHT, tour},
                  {ACTION_BACK, "back"});
    bool is_shrunk = !fits(known, area) && !overview->zoomed;
    key_hints_advise(ui, canvas,
                     is_shrunk ? "Tap a place to zoom in." : "Tap a place to look at it.");
}

/* A drag moves the map by a cell, so that it keeps under the finger. */
static struct pos scroll_of(const struct ui *ui, const struct key *key, enum action action)
{
    struct pos wheel = {(key->code == CODE_WHEEL_RIGHT) - (key->code == CODE_WHEEL_LEFT),
                        (key->code == CODE_WHEEL_DOWN) - (key->code == CODE_WHEEL_UP)};
    struct pos way = action_dir(action) == DIR_NONE ? wheel : dir_offsets[action_dir(action)];
    if (ui->touch && action_dir(action) == DIR_NONE)
        return way;
    return (struct pos){SCROLL_COLUMNS * way.x, SCROLL_ROWS * way.y};
}

/* Puts the map screen's cursor there, from which it is one more click to travel. */
static void look_at(struct ui *ui, const struct overview *overview, struct pos screen)
{
    struct rect area = map_area(overview, ui->painted_size);
    struct map_pane pane = {
        .area = area,
        .corner = {overview->centre.x - area.width / 2, overview->centre.y - area.height / 2}};
    struct pos cell = map_from_screen(&pane, screen);
    screen_go_home(ui);
    if (view_cell(&ui_shown_game(ui)->view, cell) != CELL_UNKNOWN)
        cursor_look_at(ui, cell);
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct overview *overview = state;
    struct pos scroll = scroll_of(ui, key, action);
    bool scrolls = scroll.x != 0 || scroll.y != 0;
    struct rect known = known_part(ui_shown_game(ui));
    struct rect area = map_area(overview, ui->painted_size);
    bool too_large = !fits(known, area);
    if (too_large && action == ACTION_CONFIRM) {
        overview->zoomed = !overview->zoomed;
    } else if (action == ACTION_FIGHT) {
        screen_go_home(ui);
        cursor_tour_landmarks(ui);
    } else if (too_large && scrolls) {
        if (overview->zoomed)
            overview->centre =
                (struct pos){overview->centre.x + scroll.x, overview->centre.y + scroll.y};
        overview->zoomed = true;
    } else if (key->code == CODE_CLICK && too_large && !overview->zoomed) {
        overview->centre = minimap_cell_at(area, known, key->at);
        overview->zoomed = true;
    } else if (key->code == CODE_CLICK) {
        look_at(ui, overview, key->at);
    } else if (!(scrolls && ui->touch)) {
        screen_go_home(ui);
    }
}

void overview_open(struct ui *ui)
{
    static const struct screen screen = {
        .state_bytes = sizeof(struct overview), .paint = paint, .key = take_key};
    struct overview *overview = screen_open(ui, &screen);
    overview->centre = game_focus(ui_shown_game(ui));
}
