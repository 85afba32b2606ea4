#include "client/ui/panes/header.h"

#include "client/ui/draw/glyph.h"
#include "client/ui/input/bindings.h"
#include "client/ui/panes/vitals.h"
#include "common/base/str.h"

enum {
    LEVEL_COLUMNS = 6,
    NAME_COLUMNS_MIN = 3,
    MARKED_COLUMNS_MIN = 8, /* A friend with fewer goes without their mark. */
    THING_COLUMNS_MIN = 9,
    SHARE_COLUMNS_MAX = 24,
    COUNT_COLUMNS = 3,
};

/* Takes so many columns off the pen's line, and a gap. Returns a pen for them. */
static struct pen take_columns(struct pen *row, int columns)
{
    columns = int_clamp(columns, 0, int_max(0, row->area.width - row->x));
    struct rect area = {row->area.x + row->x, row->area.y + row->y, columns, 1};
    row->x += columns + 1;
    return pen_in(row->canvas, area);
}

/* The columns of each, where so many share that width with gaps between. */
static int share_of(int columns, int count)
{
    return int_min((columns + 1) / count - 1, SHARE_COLUMNS_MAX);
}

static void paint_you(struct pen *row, const struct view *view)
{
    const struct you *you = &view->you;
    char text[LINE_BYTES];
    STR_FORMAT(text, "%dg", you->gold);
    int columns = pen_right(row, INK_YELLOW, text);
    char floor[WORD_BYTES];
    STR_FORMAT(floor, "Floor %d", view->floor);
    columns -= canvas_text_width(row->canvas, floor) + LEVEL_COLUMNS + 2;

    struct pen health = take_columns(row, columns);
    vitals_health_bar(&health, you);
    STR_FORMAT(text, "%d/%d", you->hp, you->max_hp);
    pen_column(&health, INK_WHITE, "Health", pen_right(&health, STYLE_TITLE, text));

    struct pen level = take_columns(row, LEVEL_COLUMNS);
    vitals_xp_bar(&level, you);
    STR_FORMAT(text, "Lv %d", you->level);
    pen_centre(&level, INK_WHITE, text);
    pen_text(row, INK_TEXT, floor);
}

/* The name, and the aside too if that leaves enough of the name. */
static void paint_name(struct pen *pen, unsigned style, const char *name, const char *aside)
{
    int left = pen->area.width - pen->x - canvas_text_width(pen->canvas, aside) - 1;
    pen_column(pen, style, name, pen_right(pen, INK_TEXT, left >= NAME_COLUMNS_MIN ? aside : ""));
}

static void paint_friend(struct pen *pen, const struct thing *friend, int your_floor)
{
    unsigned style = vitals_friend_mark(pen, friend);
    if (pen->area.width < MARKED_COLUMNS_MIN) {
        canvas_fill(pen->canvas, pen->area, WASH_PANEL);
        pen->x = 0;
    }
    char aside[2 * WORD_BYTES];
    bool is_up = !words_hold("down,dead,away", friend->state);
    if (friend->rescue_turns > 0)
        STR_FORMAT(aside, "down %d", friend->rescue_turns);
    else if (pen->area.width >= SHARE_COLUMNS_MAX)
        STR_FORMAT(aside, "F%d %s", friend->floor, vitals_short_state(friend->state));
    else if (is_up && friend->floor != your_floor)
        STR_FORMAT(aside, "F%d", friend->floor);
    else
        STR_COPY(aside, vitals_short_state(friend->state));
    vitals_creature_bar(pen, friend);
    if (str_equal(friend->state, "down"))
        canvas_restyle(pen->canvas, pen->area, STYLE_WASH, WASH_HARM);
    paint_name(pen, style, friend->name, aside);
}

static void paint_friends(struct pen *row, const struct view *view)
{
    int count = view->party.count < PARTY_MAX ? (int)view->party.count : PARTY_MAX;
    for (int i = 0; i < count; i++) {
        struct pen pen = take_columns(row, share_of(row->area.width, count));
        paint_friend(&pen, &view->party.at[i], view->floor);
    }
}

/* As many of the nearest as the rest of the line has room for, and the number of the others. */
static void paint_things(struct pen *row, const struct nearest_things *things)
{
    int columns = row->area.width - row->x;
    int count = int_min(things->count, (columns + 1) / (THING_COLUMNS_MIN + 1));
    if (count < things->total) {
        columns -= COUNT_COLUMNS + 1;
        count = int_max(0, int_min(count, (columns + 1) / (THING_COLUMNS_MIN + 1)));
        char others[WORD_BYTES];
        STR_FORMAT(others, "+%d", things->total - count);
        pen_right(row, INK_GREY, others);
    }
    for (int i = 0; i < count; i++) {
        const struct thing *thing = things->at[i];
        bool is_monster = str_equal(thing->kind, "monster");
        struct pen pen = take_columns(row, share_of(columns, count));
        glyph_write(&pen, &thing->look);
        if (is_monster)
            vitals_creature_bar(&pen, thing);
        char state[WORD_BYTES] = "";
        if (is_monster && count == 1)
            vitals_brief_condition(thing, state);
        paint_name(&pen, is_monster ? INK_TEXT : INK_GREY, thing->name, thing->owes ? "!" : state);
    }
}

static void paint_ability(struct pen *row, const struct you *you)
{
    if (!you->ability[0])
        return;
    pen_text(row, INK_CYAN, "* ");
    if (you->cooldown > 0)
        pen_format(row, INK_GREY, "%s in %d", you->ability, you->cooldown);
    else
        pen_format(row, INK_GREY, "%s ready", you->ability);
}

static void paint_surroundings(struct pen *row, const struct game *game)
{
    vitals_write_statuses(row, game->view.you.statuses, false);

    struct nearest_things things = game_nearest(game, "monster");
    if (things.count == 0)
        things = game_nearest(game, "item");
    if (things.count > 0)
        paint_things(row, &things);
    else
        paint_ability(row, &game->view.you);
}

/* Returns a pen for the row, on which a click stands for the action. */
static struct pen begin_row(struct canvas *canvas, struct rect area, int index, enum action action)
{
    struct rect row = {area.x, area.y + index, area.width, 1};
    canvas_add_hotspot(canvas, row, action_code(action), 0);
    return pen_in(canvas, row);
}

void header_paint(struct canvas *canvas, struct rect area, const struct game *game)
{
    canvas_fill(canvas, area, WASH_PANEL);
    struct pen row = begin_row(canvas, area, 0, ACTION_CHARACTER);
    paint_you(&row, &game->view);
    row = begin_row(canvas, area, 1, ACTION_LOOK);
    paint_surroundings(&row, game);
    if (game->view.party.count > 0) {
        row = begin_row(canvas, area, 2, ACTION_PARTY);
        paint_friends(&row, &game->view);
    }
}
