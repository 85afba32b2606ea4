/* The pack, with what the selected thing does and what can be done with it. */
#include "client/ui/dialogs/menu.h"
#include "client/ui/draw/glyph.h"
#include "client/ui/draw/pen.h"
#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/key_hints.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/command_queue.h"
#include "client/ui/state/context.h"
#include "client/ui/state/description.h"
#include "client/ui/state/screen.h"
#include "client/ui/widgets/list.h"
#include "common/base/mem.h"
#include "common/base/str.h"

enum {
    LETTERS = 26,
    BOX_COLUMNS_MAX = 96,
    BOX_ROWS_MAX = 26,
    LIST_ROWS_MIN = 3,
    LIST_COLUMNS_MIN = 18
};

struct pack_screen {
    enum action verb; /* What choosing does; ACTION_PACK asks. */
    struct list list;
    int item; /* The id of the selected one, or 0. */
};

/* Equipping and taking off share a key, and an item allows one of them at a time. */
static const struct verb {
    enum action action;
    enum command_kind command;
    const char *label;
    const char *question;
} verbs[] = {
    {ACTION_USE, COMMAND_USE, "use", "Use what?"},
    {ACTION_EQUIP, COMMAND_EQUIP, "equip", "Equip or take off what?"},
    {ACTION_EQUIP, COMMAND_UNEQUIP, "take off", NULL},
    {ACTION_THROW, COMMAND_THROW, "throw", "Throw what?"},
    {ACTION_GIVE, COMMAND_GIVE, "give", "Give what?"},
    {ACTION_DROP, COMMAND_DROP, "drop", "Drop what?"},
};

static bool allows(const struct pack_item *item, const struct verb *verb)
{
    return words_hold(item->can, command_names[verb->command]);
}

static const struct verb *verb_for(const struct pack_item *item, enum action action)
{
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (verbs[i].action == action && (!item || allows(item, &verbs[i])))
            return &verbs[i];
    }
    return NULL;
}

static bool is_listed(const struct pack_screen *pack, const struct pack_item *item)
{
    return pack->verb == ACTION_PACK || verb_for(item, pack->verb);
}

/* The item on a row, or null; `count` may be null. */
static const struct pack_item *listed_item(struct ui *ui, struct pack_screen *pack, int row,
                                           int *count)
{
    const struct pack_item *found = NULL;
    int rows = 0;
    VEC_EACH (const struct pack_item, item, &ui_shown_game(ui)->view.pack) {
        if (is_listed(pack, item) && rows++ == row)
            found = item;
    }
    if (count)
        *count = rows;
    return found;
}

static void choose_receiver(struct ui *ui, struct command command)
{
    struct nearest_things friends = game_nearest(&ui->live, "player");
    screen_go_home(ui);
    if (friends.count == 0) {
        ui_refuse(ui, "No friend is in sight to take it.");
    } else if (friends.count == 1) {
        command.player = friends.at[0]->id;
        command_queue_add(ui, command);
    } else {
        struct menu *menu = menu_open(ui, "Give it to whom?", NULL);
        for (int i = 0; i < friends.count; i++) {
            command.player = friends.at[i]->id;
            menu_add_command(menu, CODE_NONE, friends.at[i]->name, command);
        }
    }
}

static void carry_out(struct ui *ui, struct command command)
{
    if (command.kind == COMMAND_THROW) {
        cursor_aim(ui, command);
    } else if (command.kind == COMMAND_GIVE) {
        choose_receiver(ui, command);
    } else {
        screen_go_home(ui);
        command_queue_add(ui, command);
    }
}

static void choose_verb(struct ui *ui, const struct menu_entry *entry)
{
    carry_out(ui, entry->command);
}

static void select_item(struct ui *ui, struct pack_screen *pack, const struct pack_item *item)
{
    if (item && item->id != pack->item)
        description_want(ui, (struct look_query){.item = item->id});
    pack->item = item ? item->id : 0;
}

static void choose_item(struct ui *ui, struct pack_screen *pack, const struct pack_item *item)
{
    select_item(ui, pack, item);
    if (!ui_is_playing(ui) || !item->can[0])
        return;
    if (str_equal(item->type, PACK_TYPE_COURSE)) {
        courses_open(ui, item->id);
        return;
    }
    const struct verb *asked = verb_for(item, pack->verb);
    if (asked) {
        carry_out(ui, (struct command){.kind = asked->command, .item = item->id});
        return;
    }
    struct menu *menu = menu_open(ui, item->name, NULL);
    menu_place(menu, pack->list.area);
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        int code = ui->settings->bindings.keys[verb->action][0];
        if (allows(item, verb))
            menu_add(menu, code, verb->label, choose_verb)->command =
                (struct command){.kind = verb->command, .item = item->id};
    }
}

static void paint_list(struct ui *ui, struct pack_screen *pack, struct canvas *canvas,
                       struct rect area, int count)
{
    const pack_list *items = &ui_shown_game(ui)->view.pack;
    struct pen pen = list_begin(&pack->list, count, canvas, area);
    int row = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct pack_item *item = &items->at[i];
        if (!is_listed(pack, item))
            continue;
        char aside[WORD_BYTES] = "";
        if (item->equipped)
            STR_COPY(aside, "in use");
        else if (str_equal(item->type, PACK_TYPE_COURSE))
            STR_COPY(aside, "course");
        else if (item->count > 1)
            STR_FORMAT(aside, "x%d", item->count);
        list_begin_row(&pack->list, &pen, row++);
        if (!ui->touch)
            pen_format(&pen, STYLE_KEY, "%c ", i < LETTERS ? 'a' + (int)i : ' ');
        glyph_write(&pen, &item->look);
        pen_column(&pen, INK_TEXT, item->name,
                   pen_right(&pen, item->equipped ? INK_GREEN : INK_GREY, aside));
    }
    if (count == 0)
        pen_text(&pen, INK_GREY, pack->verb == ACTION_PACK ? "Empty." : "Nothing will do.");
}

static void paint_details(struct ui *ui, struct pen *pen, const struct pack_item *item)
{
    pen_wrap(pen, style_of_colour(item->look.colour) | STYLE_BOLD, item->name, 0);
    description_paint(ui->description, pen);
    if (ui->touch) /* The buttons say what can be done. */
        return;
    struct buf text = {0};
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        if (allows(item, verb) && ui_is_playing(ui))
            buf_format(&text, "%s%s", text.size > 0 ? ", " : "You can: ", verb->label);
    }
    pen_next_line(pen);
    pen_wrap(pen, INK_CYAN, buf_text(&text), 0);
    buf_free(&text);
}

static int details_rows(struct ui *ui, struct canvas *canvas, const struct pack_item *item,
                        int columns)
{
    struct pen measure = pen_in(canvas, (struct rect){.width = columns});
    if (item)
        paint_details(ui, &measure, item);
    return measure.y;
}

/* The list has half of the box, or less if the details need it. They go beside it, or on a narrow
 * screen below it. Returns the list's area, and leaves theirs in `inside`. */
static struct rect split(struct ui *ui, struct canvas *canvas, const struct pack_item *item,
                         struct rect *inside)
{
    struct rect list = *inside;
    if (layout_is_narrow(canvas->size)) {
        int spare = inside->height - 1 - details_rows(ui, canvas, item, inside->width);
        list.height = int_clamp(spare, LIST_ROWS_MIN, inside->height / 2 + 1);
        struct pen pen = pen_in(canvas, *inside);
        pen.y = list.height;
        pen_rule(&pen, INK_DARK);
        inside->y += list.height + 1;
        inside->height -= list.height + 1;
        return list;
    }
    list.width /= 2;
    while (list.width > LIST_COLUMNS_MIN &&
           details_rows(ui, canvas, item, inside->width - list.width - 2) > inside->height)
        list.width--;
    inside->x += list.width + 2;
    inside->width -= list.width + 2;
    return list;
}

static void paint_keys(struct ui *ui, const struct pack_screen *pack, struct canvas *canvas,
                       const struct pack_item *item)
{
    bool can_choose = item && ui_is_playing(ui);
    if (!ui->touch) {
        const char *choose = layout_is_narrow(canvas->size) ? "choose" : "or its letter: choose";
        KEY_HINTS(ui, canvas, {ACTION_MOVE, "select"}, {ACTION_CONFIRM, can_choose ? choose : NULL},
                  {ACTION_BACK, "back"});
        return;
    }
    struct key_hint buttons[COUNT_OF(verbs) + 2] = {{ACTION_MOVE, "select"}};
    size_t count = 1;
    for (const struct verb *verb = verbs; can_choose && verb < verbs + COUNT_OF(verbs); verb++) {
        if (allows(item, verb) && (pack->verb == ACTION_PACK || pack->verb == verb->action))
            buttons[count++] = (struct key_hint){verb->action, verb->label};
    }
    buttons[count++] = (struct key_hint){ACTION_BACK, "back"};
    key_hints_paint(ui, canvas, buttons, count);
}

static void paint(struct ui *ui, void *state, struct canvas *canvas)
{
    struct pack_screen *pack = state;
    const struct view *view = &ui_shown_game(ui)->view;
    const struct verb *verb = verb_for(NULL, pack->verb);
    game_panes_paint(ui, canvas, NULL);

    char title[NAME_BYTES];
    STR_FORMAT(title, "Pack, %zu of %d", view_count_items(view), view->you.pack_room);
    struct rect box =
        layout_box(canvas->size, BOX_COLUMNS_MAX,
                   layout_is_narrow(canvas->size) ? canvas->size.height : BOX_ROWS_MAX);
    canvas->hotspots.count = 0;
    struct rect inside = pen_box(canvas, box, verb ? verb->question : title).area;

    int count;
    const struct pack_item *item = listed_item(ui, pack, pack->list.selected, &count);
    pack->list.is_spaced = ui->touch;
    paint_list(ui, pack, canvas, split(ui, canvas, item, &inside), count);
    struct pen pen = pen_in(canvas, inside);
    if (item)
        paint_details(ui, &pen, item);
    paint_keys(ui, pack, canvas, item);
}

static void take_key(struct ui *ui, void *state, const struct key *key, enum action action)
{
    struct pack_screen *pack = state;
    const pack_list *items = &ui_shown_game(ui)->view.pack;
    int count;
    const struct pack_item *item = listed_item(ui, pack, pack->list.selected, &count);
    /* Only a button can name a verb here, since the letters are the items'. */
    const struct verb *verb =
        item && key->code == action_code(action) ? verb_for(item, action) : NULL;
    size_t letter = (size_t)key->code - 'a';
    if (letter < LETTERS && letter < items->count && is_listed(pack, &items->at[letter])) {
        for (int row = 0; row <= (int)letter; row++) {
            if (listed_item(ui, pack, row, NULL) == &items->at[letter])
                pack->list.selected = row;
        }
        choose_item(ui, pack, &items->at[letter]);
    } else if (verb) {
        carry_out(ui, (struct command){.kind = verb->command, .item = item->id});
    } else if (ui->touch && key->code == CODE_ROW && key->row != pack->list.selected) {
        list_key(&pack->list, count, key, action); /* The first tap only describes it. */
    } else if (action == ACTION_BACK || action == ACTION_PACK) {
        screen_go_home(ui);
    } else if (list_key(&pack->list, count, key, action)) {
        choose_item(ui, pack, listed_item(ui, pack, pack->list.selected, NULL));
    }
}

/* Loot can arrive, and thieves strike, while the pack is open. */
static void follow_selection(struct ui *ui, void *state)
{
    struct pack_screen *pack = state;
    int count;
    listed_item(ui, pack, 0, &count);
    pack->list.selected = int_clamp(pack->list.selected, 0, count - 1);
    select_item(ui, pack, listed_item(ui, pack, pack->list.selected, NULL));
}

/* The list of things to throw begins with what you are wearing, which is seldom meant. */
static int first_missile_row(struct ui *ui, const struct pack_screen *pack)
{
    int row = 0;
    VEC_EACH (const struct pack_item, item, &ui_shown_game(ui)->view.pack) {
        if (is_listed(pack, item) && str_equal(item->type, "missile"))
            return row;
        row += is_listed(pack, item);
    }
    return 0;
}

void pack_open(struct ui *ui, enum action verb)
{
    static const struct screen screen = {.state_bytes = sizeof(struct pack_screen),
                                         .paint = paint,
                                         .key = take_key,
                                         .update = follow_selection};
    struct pack_screen *pack = screen_open(ui, &screen);
    pack->verb = verb;
    if (verb == ACTION_THROW)
        pack->list.selected = first_missile_row(ui, pack);
}
