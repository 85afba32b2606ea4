#include "client/ui/dialogs/menu.h"

#include "client/ui/panes/key_hints.h"
#include "client/ui/state/context.h"
#include "common/base/str.h"

enum { BOX_COLUMNS = 46, DIGITS = 9 };

void menu_open(struct ui *ui, const char *title, const char *text)
{
    struct menu *menu = &ui->menu;
    menu->under = ui->screen;
    STR_COPY(menu->title, title);
    menu->text = text;
    menu->entries.count = 0;
    menu->list = (struct list){0};
    menu->corner = (struct rect){0};
    ui->screen = &menu_screen;
}

struct menu_entry *menu_add(struct ui *ui, int code, const char *label, menu_choice *choose)
{
    size_t index = ui->menu.entries.count;
    struct menu_entry *entry = VEC_PUSH(&ui->menu.entries);
    entry->code = code == CODE_NONE && index < DIGITS ? '1' + (int)index : code;
    STR_COPY(entry->label, label);
    entry->choose = choose;
    return entry;
}

struct menu_entry *menu_confirm(struct ui *ui, const char *title, const char *text,
                                const char *label, menu_choice *choose)
{
    menu_open(ui, title, text);
    menu_add(ui, 'n', "No", NULL);
    return menu_add(ui, 'y', label, choose);
}

static void paint_text(const struct menu *menu, struct pen *pen)
{
    if (menu->text) {
        pen_wrap(pen, INK_GREY, menu->text, 0);
        pen_next_line(pen);
    }
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    struct menu *menu = &ui->menu;
    menu->under->paint(ui, canvas);

    int count = (int)menu->entries.count;
    struct pen measure = pen_in(canvas, (struct rect){.width = BOX_COLUMNS - 4});
    paint_text(menu, &measure);
    int rows = int_min(measure.y + count + 2, canvas->size.height - 2);
    struct rect box = {(canvas->size.width - BOX_COLUMNS) / 2, (canvas->size.height - rows) / 2,
                       BOX_COLUMNS, rows};
    if (menu->corner.width > 0) {
        box = menu->corner;
        box.y += box.height - rows;
        box.height = rows;
    }
    struct pen pen = pen_box(canvas, box, menu->title);
    paint_text(menu, &pen);

    struct rect area = {pen.area.x, pen.area.y + pen.y, pen.area.width, pen_rows_left(&pen)};
    pen = list_begin(&menu->list, count, canvas, area);
    for (int i = 0; i < count; i++, pen_next_line(&pen)) {
        list_begin_row(&menu->list, &pen, i);
        pen_format(&pen, STYLE_KEY, "%-1s  ", key_label(menu->entries.at[i].code).text);
        pen_column(&pen, INK_TEXT, menu->entries.at[i].label, area.width - pen.x);
    }
    KEY_HINTS(ui, canvas, {ACTION_MOVE, "select"}, {ACTION_CONFIRM, "choose"},
              {ACTION_BACK, "back"});
}

static void choose(struct ui *ui, struct menu_entry entry)
{
    ui->screen = ui->menu.under;
    if (entry.choose)
        entry.choose(ui, &entry);
}

static void take_key(struct ui *ui, const struct key *key, enum action action)
{
    struct menu *menu = &ui->menu;
    VEC_EACH (const struct menu_entry, entry, &menu->entries) {
        if (entry->code == key->code) {
            choose(ui, *entry);
            return;
        }
    }
    if (action == ACTION_BACK || action == ACTION_MENU)
        ui->screen = menu->under;
    else if (list_key(&menu->list, (int)menu->entries.count, key, action))
        choose(ui, menu->entries.at[menu->list.selected]);
}

const struct screen menu_screen = {.paint = paint, .key = take_key};
