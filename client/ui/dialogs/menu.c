#include "client/ui/dialogs/menu.h"

#include "client/ui/draw/pen.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/panes/layout.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum { BOX_COLUMNS = 46, DIGITS = 9 };

struct menu {
    char title[NAME_BYTES];
    char *text; /* Or null. */
    VEC(struct menu_entry) entries;
    struct list list;
    struct rect corner; /* Unless it is empty, the box sits at the foot of this area. */
};

static void paint_text(const struct menu *menu, struct pen *pen)
{
    if (menu->text) {
        pen_wrap(pen, INK_GREY, menu->text, 0);
        pen_next_line(pen);
    }
}

static struct rect place(const struct menu *menu, struct canvas *canvas)
{
    struct rect box = layout_box(canvas->size, BOX_COLUMNS, canvas->size.height);
    struct pen measure = pen_in(canvas, (struct rect){.width = box.width - 4});
    paint_text(menu, &measure);
    if (menu->corner.width > 0)
        box.height = int_max(menu->corner.height, (int)menu->entries.count + 2);
    int frame = measure.y + 2;
    int rows = frame + list_lines(&menu->list, (int)menu->entries.count, box.height - frame);
    if (menu->corner.width == 0)
        return layout_box(canvas->size, BOX_COLUMNS, rows);
    return (struct rect){menu->corner.x, int_max(0, menu->corner.y + menu->corner.height - rows),
                         menu->corner.width, rows};
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct menu *menu = state;
    int count = (int)menu->entries.count;
    menu->list.is_spaced = ui->touch;
    canvas_add_hotspot(canvas, canvas_area(canvas), action_code(ACTION_BACK), 0);
    struct pen pen = pen_box(canvas, place(menu, canvas), menu->title);
    paint_text(menu, &pen);

    struct rect area = {pen.area.x, pen.area.y + pen.y, pen.area.width, pen_rows_left(&pen)};
    pen = list_begin(&menu->list, count, canvas, area);
    for (int i = 0; i < count; i++) {
        list_begin_row(&menu->list, &pen, i);
        if (!ui->touch)
            pen_format(&pen, STYLE_KEY, "%-1s  ", key_label(menu->entries.at[i].code).text);
        pen_column(&pen, INK_TEXT, menu->entries.at[i].label, area.width - pen.x);
    }
    KEY_HINTS(ui, canvas, {ACTION_MOVE, "select"}, {ACTION_CONFIRM, "choose"},
              {ACTION_BACK, "back"});
}

static void take_choice(struct ui *ui, struct menu *menu, struct menu_entry entry)
{
    screen_close(ui, menu);
    if (entry.choose)
        entry.choose(ui, &entry);
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct menu *menu = state;
    VEC_EACH (const struct menu_entry, entry, &menu->entries) {
        if (entry->code == key->code) {
            take_choice(ui, menu, *entry);
            return;
        }
    }
    if (action == ACTION_BACK || action == ACTION_MENU)
        screen_close(ui, menu);
    else if (list_key(&menu->list, (int)menu->entries.count, key, action))
        take_choice(ui, menu, menu->entries.at[menu->list.selected]);
}

static void release(struct ui *ui, void *state)
{
    (void)ui;
    struct menu *menu = state;
    VEC_FREE(&menu->entries);
    free(menu->text);
}

struct menu *menu_open(struct ui *ui, const char *title, const char *text)
{
    static const struct screen screen = {.state_bytes = sizeof(struct menu),
                                         .paint = paint,
                                         .key = take_key,
                                         .close = release,
                                         .is_overlay = true};
    struct menu *menu = screen_open(ui, &screen);
    STR_COPY(menu->title, title);
    menu->text = text ? str_clone(text) : NULL;
    return menu;
}

struct menu_entry *menu_add(struct menu *menu, int code, const char *label, menu_choice *choose)
{
    size_t index = menu->entries.count;
    struct menu_entry *entry = VEC_PUSH(&menu->entries);
    entry->code = code == CODE_NONE && index < DIGITS ? '1' + (int)index : code;
    STR_COPY(entry->label, label);
    entry->choose = choose;
    return entry;
}

static void queue_command(struct ui *ui, const struct menu_entry *entry)
{
    command_queue_add(ui, entry->command);
}

void menu_add_command(struct menu *menu, int code, const char *label, struct command command)
{
    menu_add(menu, code, label, queue_command)->command = command;
}

void menu_select_last(struct menu *menu)
{
    menu->list.selected = (int)menu->entries.count - 1;
}

void menu_place(struct menu *menu, struct rect area)
{
    menu->corner = area;
}

struct menu_entry *menu_confirm(struct ui *ui, const char *title, const char *text,
                                const char *label, menu_choice *choose)
{
    struct menu *menu = menu_open(ui, title, text);
    menu_add(menu, 'n', "No", NULL);
    return menu_add(menu, 'y', label, choose);
}
