/* The character sheet. */
#include <inttypes.h>

#include "client/ui/draw/glyph.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "common/base/str.h"

enum { BOX_COLUMNS = 56, BOX_ROWS = 17, LABEL_COLUMNS = 12, FRAME_COLUMNS = 4 };

/* Where the screen is small, two figures share a row. */
enum { COMPACT_ROWS = 13, COMPACT_LABEL_COLUMNS = 9, SECOND_COLUMN = 20 };

struct sheet {
    struct pen pen;
    bool is_compact;
};

/* Moves on to a new row, and returns the pen ready for its value. */
static struct pen *row(struct sheet *sheet, const char *label)
{
    pen_next_line(&sheet->pen);
    pen_column(&sheet->pen, INK_GREY, label,
               sheet->is_compact ? COMPACT_LABEL_COLUMNS : LABEL_COLUMNS);
    return &sheet->pen;
}

/* The same, but a compact sheet stays on its row. */
static struct pen *beside(struct sheet *sheet, const char *label)
{
    if (!sheet->is_compact)
        return row(sheet, label);
    sheet->pen.x = int_max(sheet->pen.x + 1, SECOND_COLUMN);
    pen_column(&sheet->pen, INK_GREY, label, COMPACT_LABEL_COLUMNS - 1);
    return &sheet->pen;
}

static void write_gear(struct pen *pen, const struct view *view, const char *type)
{
    VEC_EACH (const struct pack_item, item, &view->pack) {
        if (item->equipped && str_equal(item->type, type)) {
            glyph_write(pen, &item->look);
            pen_column(pen, INK_WHITE, item->name, pen->area.width - pen->x);
            return;
        }
    }
    pen_text(pen, INK_DARK, "none");
}

static void write_xp(struct sheet *sheet, const struct you *you)
{
    pen_format(row(sheet, "XP"), INK_WHITE, "%d", you->xp);
    if (you->next_xp > you->xp && sheet->is_compact)
        pen_format(&sheet->pen, INK_WHITE, " of %d", you->next_xp);
    else if (you->next_xp > you->xp)
        pen_format(&sheet->pen, INK_TEXT, ", and %" PRId64 " more to the next level",
                   (int64_t)you->next_xp - you->xp);
}

static void write_sheet(struct sheet *sheet, const struct view *view)
{
    const struct you *you = &view->you;
    char text[LINE_BYTES];
    STR_FORMAT(text, "Level %d, %s kit, floor %d, %s mode", you->level,
               you->kit[0] ? you->kit : "no", view->floor, you->mode);
    pen_wrap(&sheet->pen, INK_TEXT, text, 0);
    sheet->pen.y -= sheet->is_compact && sheet->pen.y > 1;
    pen_format(row(sheet, "Health"), INK_WHITE, "%d of %d", you->hp, you->max_hp);
    pen_format(beside(sheet, "Attack"), INK_WHITE, "%d to %d", you->min_attack, you->max_attack);
    pen_format(row(sheet, "Defence"), INK_WHITE, "%d", you->defence);
    pen_format(beside(sheet, "Agility"), INK_WHITE, "%d", you->agility);
    write_xp(sheet, you);
    pen_format(beside(sheet, "Gold"), INK_YELLOW, "%d", you->gold);
    write_gear(row(sheet, "Weapon"), view, "weapon");
    write_gear(row(sheet, "Armour"), view, "armour");
    write_gear(row(sheet, sheet->is_compact ? "Chip" : "Microchip"), view, "chip");
    pen_text(row(sheet, "Ability"), INK_WHITE, you->ability[0] ? you->ability : "none");
    if (you->cooldown > 0)
        pen_format(&sheet->pen, INK_TEXT, ", ready in %d turn%s", you->cooldown,
                   you->cooldown == 1 ? "" : "s");
    if (you->cooling[0]) {
        struct pen *pen = row(sheet, "Cooling");
        pen_wrap(pen, INK_TEXT, you->cooling, pen->x);
        pen->y--; /* The next row moves on by itself. */
    }
    pen_text(row(sheet, "Statuses"), you->statuses[0] ? INK_ORANGE : INK_DARK,
             you->statuses[0] ? you->statuses : "none");
    pen_format(row(sheet, "Kills"), INK_WHITE, "%d", you->kills);
    pen_format(beside(sheet, "Turns"), INK_WHITE, "%d", you->turn);
    if (you->courses[0]) {
        struct pen *pen = row(sheet, "Courses");
        pen_wrap(pen, INK_WHITE, you->courses, pen->x);
    }
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    (void)state;
    const struct view *view = &ui_shown_game(ui)->view;
    game_panes_paint(ui, canvas, NULL);
    bool is_compact = layout_is_narrow(canvas->size) || layout_is_short(canvas->size);
    int columns = int_min(canvas->size.width, BOX_COLUMNS) - FRAME_COLUMNS;
    struct sheet measure = {pen_in(canvas, (struct rect){.width = columns}), is_compact};
    write_sheet(&measure, view);
    struct rect box = layout_box(canvas->size, canvas->size.width,
                                 int_max(is_compact ? COMPACT_ROWS : BOX_ROWS, measure.pen.y + 2));
    int spare_columns = layout_for(canvas->size).map.width - BOX_COLUMNS;
    if (spare_columns >= 0) /* Else only a sliver of the sidebar would show, which is of no use. */
        box = (struct rect){spare_columns / 2, box.y, BOX_COLUMNS, box.height};
    canvas_add_hotspot(canvas, canvas_area(canvas), action_code(ACTION_BACK), 0);
    write_sheet(&(struct sheet){pen_box(canvas, box, view->you.name), is_compact}, view);
    KEY_HINTS(ui, canvas, {ACTION_PACK, "pack"}, {ACTION_COURSES, "courses"},
              {ACTION_BACK, "back"});
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    (void)state;
    (void)key;
    if (action == ACTION_PACK)
        pack_open(ui, ACTION_PACK);
    else if (action == ACTION_COURSES)
        courses_open(ui, 0);
    else if (action == ACTION_BACK || action == ACTION_CONFIRM || action == ACTION_CHARACTER)
        screen_go_home(ui);
}

void character_open(struct ui *ui)
{
    static const struct screen screen = {.paint = paint, .key = take_key};
    screen_open(ui, &screen);
}
