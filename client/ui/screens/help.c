/* The help, written from the bindings in force. */
#include "client/ui/dialogs/pager.h"
#include "client/ui/draw/pen.h"
#include "client/ui/screens/screens.h"
#include "client/ui/state/context.h"
#include "common/base/mem.h"

enum {
    ENTRY_COLUMNS = 36,
    KEYS_COLUMNS = 12,
    GESTURE_COLUMNS = 9,
    HEADING_COLUMNS = 6,
    RUN_COLUMNS = 11
};

static const char about[] =
    "Nobody waits, and nobody is rushed. Your action happens at once, and a monster can harm you "
    "only in answer to your own actions, so think for as long as you like.\n"
    "\n"
    "The building burns, floods, conducts and rolls, for the mice as for you. Look at a cell to "
    "learn what it would do. "
    "While you aim, red cells would turn dangerous or be harmed, cyan ones carry an arc, and green "
    "ones change. "
    "Looking at a monster marks where it would notice you.\n"
    "\n"
    "With friends, you are the underlined player. An underlined monster, marked ! in the list, "
    "has yet to answer your last action. Friends marked with an arrow have yet to move, and you "
    "need not wait for them. Walk into a fallen friend to revive them.\n"
    "\n"
    "Shove, soak, oil, glue or mark a monster, and it is set up: a friend's next blow cannot miss, "
    "and lands much harder. One on green is set up for you. From behind a friend you can fight and "
    "shove past them, or shoot. If they have yet to act, you cover them, and strike when they do.";

static const char about_keys[] =
    "Shift with an arrow, Home, End, PgUp or PgDn runs too. In a line of text, Alt or Ctrl with "
    "Left, Right or Backspace works by words.\n"
    "\n"
    "A click walks to a cell, and a right click describes it, as does resting the mouse on a "
    "thing. Keys, colours and scrolling can be "
    "changed in ~/.config/mischief/settings.json: see man mischief.";

static const char *const gestures[][2] = {
    {"Tap", "Walk there. On an enemy, close in or attack. Beside you, open, read or revive. While "
            "you walk, stop."},
    {"Hold", "Look at a thing, and see the odds."},
    {"Aiming", "Tap a target, then tap it again."},
    {"The pad", "One step, or in the middle wait a turn."},
    {"Explore", "Walk until something happens."},
    {"Fight", "Attack the nearest enemy."},
    {"Stairs", "Go to them, and then take them."},
    {"Shove", "Push back an enemy beside you. Close shuts a door. Each appears when it applies."},
    {"Call", "Tell your friends to hold on, come here and the like."},
    {"More", "The rest of the buttons."},
    {"Panels", "Tap your health, a friend or the messages for more of them."},
};

static void write_gestures(struct pen *pen)
{
    for (size_t i = 0; i < COUNT_OF(gestures); i++) {
        pen_column(pen, STYLE_KEY, gestures[i][0], GESTURE_COLUMNS);
        pen_wrap(pen, INK_TEXT, gestures[i][1], GESTURE_COLUMNS);
    }
}

/* Starts another row of roses, unless this one has so many columns left. */
static void make_room(struct pen *pen, int columns, int indent)
{
    if (pen->x + columns > pen->area.width) {
        pen->y += 4;
        pen->x = indent;
    }
}

/* Each direction's nth key, laid out as a compass. Draws nothing unless north has one. */
static void write_rose(const struct bindings *bindings, struct pen *pen, int first, int nth)
{
    static const enum dir rose[3][3] = {
        {DIR_NW, DIR_N, DIR_NE}, {DIR_W, DIR_NONE, DIR_E}, {DIR_SW, DIR_S, DIR_SE}};
    if (bindings->keys[first + DIR_N][nth] == CODE_NONE)
        return;
    struct key_label names[DIR_COUNT + 1] = {[DIR_NONE] = {"+"}};
    int columns = 1;
    for (enum dir dir = 0; dir < DIR_NONE; dir++) {
        names[dir] = key_label(bindings->keys[first + (int)dir][nth]);
        /* The diagonals of a rose of letters stay blank rather than stretch it off the screen. */
        if (first == ACTION_RUN && key_is_text(bindings->keys[first + DIR_N][nth]) &&
            !key_is_text(bindings->keys[first + (int)dir][nth]))
            names[dir] = (struct key_label){""};
        columns = int_max(columns, canvas_text_width(pen->canvas, names[dir].text));
    }
    make_room(pen, 3 * (columns + 1) - 1, HEADING_COLUMNS);
    for (int row = 0; row < 3; row++) {
        struct pen line = *pen;
        line.y += row;
        for (int i = 0; i < 3; i++)
            pen_column(&line, rose[row][i] == DIR_NONE ? INK_DARK : STYLE_KEY,
                       names[rose[row][i]].text, columns + 1);
    }
    pen->x += 3 * (columns + 1) + 2;
}

static void write_directions(const struct bindings *bindings, struct pen *pen)
{
    pen_text(pen, STYLE_TITLE, "Move  ");
    for (int nth = 0; nth < BINDING_KEYS_MAX; nth++)
        write_rose(bindings, pen, ACTION_MOVE, nth);
    make_room(pen, RUN_COLUMNS, 0);
    pen_text(pen, STYLE_TITLE, pen->x == 0 ? "Run   " : "Run  ");
    write_rose(bindings, pen, ACTION_RUN, 0);
    pen->y += 2;
    pen_next_line(pen);
}

static void write_entry(const struct bindings *bindings, struct pen *pen, enum action action)
{
    int start = pen->x;
    pen->x += 2;
    for (int i = 0; i < BINDING_KEYS_MAX && bindings->keys[action][i] != CODE_NONE; i++) {
        struct key_label name = key_label(bindings->keys[action][i]);
        if (i == 0 ||
            pen->x + canvas_text_width(pen->canvas, name.text) <= start + KEYS_COLUMNS + 1)
            pen_format(pen, STYLE_KEY, "%s ", name.text);
    }
    pen->x = int_max(pen->x, start + KEYS_COLUMNS + 2);
    pen_text(pen, INK_TEXT, action_defs[action].help);
    pen->x = start + ENTRY_COLUMNS;
}

static void write_keys(const struct bindings *bindings, struct pen *pen)
{
    write_directions(bindings, pen);
    for (enum action action = ACTION_WAIT; action < ACTION_NONE; action++) {
        const char *heading = action_defs[action].heading;
        if (pen->x > 0 && (heading || pen->x + ENTRY_COLUMNS > pen->area.width))
            pen_next_line(pen);
        if (heading)
            pen_wrap(pen, STYLE_TITLE, heading, 0);
        write_entry(bindings, pen, action);
    }
    pen_next_line(pen);
}

static void write_help(struct ui *ui, struct pen *pen)
{
    if (ui->touch)
        write_gestures(pen);
    else
        write_keys(&ui->settings->bindings, pen);
    pen_next_line(pen);
    pen_wrap(pen, INK_TEXT, about, 0);
    if (!ui->touch) {
        pen_next_line(pen);
        pen_wrap(pen, INK_TEXT, about_keys, 0);
    }
}

void help_open(struct ui *ui)
{
    static const struct pager_text text = {"Help", write_help, ACTION_HELP, false};
    pager_open(ui, &text);
}
