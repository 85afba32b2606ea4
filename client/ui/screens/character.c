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

enum { BOX_COLUMNS = 56, BOX_ROWS = 17, LABEL_COLUMNS = 12 };

/* Moves on to a new row, and returns the pen ready for its value. */
static struct pen *row(struct pen *pen, const char *label)
{
    pen_next_line(pen);
    pen_column(pen, INK_GREY, label, LABEL_COLUMNS);
    return pen;
}

static void write_gear(struct pen *pen, const struct view *view, const char *label,
                       const char *type)
{
    row(pen, label);
    VEC_EACH (const struct pack_item, item, &view->pack) {
        if (item->equipped && str_equal(item->type, type)) {
            glyph_write(pen, &item->look);
            pen_text(pen, INK_WHITE, item->name);
            return;
        }
    }
    pen_text(pen, INK_DARK, "none");
}

static void write_sheet(struct pen *pen, const struct view *view)
{
    const struct you *you = &view->you;
    pen_format(pen, INK_TEXT, "Level %d, %s kit, floor %d, %s mode", you->level,
               you->kit[0] ? you->kit : "no", view->floor, you->mode);
    pen_next_line(pen);
    pen_format(row(pen, "Health"), INK_WHITE, "%d of %d", you->hp, you->max_hp);
    pen_format(row(pen, "Attack"), INK_WHITE, "%d to %d", you->min_attack, you->max_attack);
    pen_format(row(pen, "Defence"), INK_WHITE, "%d", you->defence);
    pen_format(row(pen, "Agility"), INK_WHITE, "%d", you->agility);
    pen_format(row(pen, "XP"), INK_WHITE, "%d", you->xp);
    if (you->next_xp > you->xp)
        pen_format(pen, INK_TEXT, ", and %" PRId64 " more to the next level",
                   (int64_t)you->next_xp - you->xp);
    write_gear(pen, view, "Weapon", "weapon");
    write_gear(pen, view, "Armour", "armour");
    write_gear(pen, view, "Microchip", "chip");
    pen_text(row(pen, "Ability"), INK_WHITE, you->ability[0] ? you->ability : "none");
    if (you->cooldown > 0)
        pen_format(pen, INK_TEXT, ", ready in %d turn%s", you->cooldown,
                   you->cooldown == 1 ? "" : "s");
    pen_text(row(pen, "Statuses"), you->statuses[0] ? INK_ORANGE : INK_DARK,
             you->statuses[0] ? you->statuses : "none");
    pen_format(row(pen, "Gold"), INK_YELLOW, "%d", you->gold);
    pen_format(row(pen, "Kills"), INK_WHITE, "%d", you->kills);
    pen_format(row(pen, "Turns"), INK_WHITE, "%d", you->turn);
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    (void)state;
    const struct view *view = &ui_shown_game(ui)->view;
    game_panes_paint(ui, canvas, NULL);
    struct rect box = {(layout_for(canvas->size).map.width - BOX_COLUMNS) / 2,
                       (canvas->size.height - 1 - BOX_ROWS) / 2, BOX_COLUMNS, BOX_ROWS};
    if (box.x < 0) /* A sliver of the sidebar would be of no use. */
        box = (struct rect){0, box.y, canvas->size.width, box.height};
    struct pen pen = pen_box(canvas, box, view->you.name);
    write_sheet(&pen, view);
    KEY_HINTS(ui, canvas, {ACTION_PACK, "pack"}, {ACTION_BACK, "back"});
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    (void)state;
    (void)key;
    if (action == ACTION_PACK)
        pack_open(ui, ACTION_PACK);
    else if (action == ACTION_BACK || action == ACTION_CONFIRM || action == ACTION_CHARACTER)
        screen_go_home(ui);
}

void character_open(struct ui *ui)
{
    static const struct screen screen = {.paint = paint, .key = take_key};
    screen_open(ui, &screen);
}
