#include "client/ui/panes/key_hints.h"

#include <ctype.h>

#include "client/ui/panes/layout.h"
#include "client/ui/state/context.h"
#include "client/ui/state/screen.h"
#include "common/base/str.h"

enum { GAP_COLUMNS = 2 };

static struct rect last_row(const struct canvas *canvas)
{
    return (struct rect){0, canvas->size.height - 1, canvas->size.width, 1};
}

struct pen key_hints_clear(const struct ui *ui, struct canvas *canvas)
{
    *ui->controls = (struct controls){0};
    canvas_fill(canvas, last_row(canvas), WASH_TRACK);
    canvas_add_hotspot(canvas, last_row(canvas), CODE_NONE, 0);
    return pen_in(canvas, rect_inset(last_row(canvas), 1, 0));
}

void key_hints_add_button(const struct ui *ui, const char *label, int code)
{
    if (ui->controls->button_count == BUTTONS_MAX)
        return;
    struct button *button = &ui->controls->buttons[ui->controls->button_count++];
    button->code = code;
    STR_COPY(button->label, label);
    if (label[0] >= 'a' && label[0] <= 'z')
        button->label[0] = (char)toupper((unsigned char)label[0]);
}

static struct key_label hint_key(const struct ui *ui, enum action action)
{
    const struct bindings *bindings = &ui->settings->bindings;
    if (action == ACTION_MOVE && bindings_find(bindings, PLACE_GAME, CODE_UP) == ACTION_MOVE)
        return (struct key_label){"Arrows"};
    return bindings_key_label(bindings, action);
}

/* A click on the arrows goes down, but not where that would be a step that nobody chose. */
static int hint_code(const struct ui *ui, enum action action)
{
    if (action != ACTION_MOVE)
        return action_code(action);
    return screen_top(ui)->walks ? CODE_NONE : action_code(ACTION_MOVE + DIR_S);
}

/* 0 for a hint that is not to be shown. */
static int hint_width(const struct canvas *canvas, const char *key, const char *label)
{
    if (!label || !*key)
        return 0;
    return canvas_text_width(canvas, key) + 1 + canvas_text_width(canvas, label);
}

static struct rect span_at(const struct pen *pen, int columns)
{
    return (struct rect){pen->area.x + pen->x, pen->area.y, columns, 1};
}

/* As many as fit of those not yet shown, and the last. Returns whether any are left over. */
static bool paint_page(const struct ui *ui, struct pen *pen, const struct key_hint *hints,
                       const struct key_hint *last, bool is_shown[ACTION_COUNT])
{
    int kept = GAP_COLUMNS + hint_width(pen->canvas, hint_key(ui, last->action).text, last->label);
    bool has_more = false;
    for (const struct key_hint *hint = hints; hint <= last; hint++) {
        if (!hint->label || (hint != last && is_shown[hint->action]))
            continue;
        struct key_label key = hint_key(ui, hint->action);
        int width = hint_width(pen->canvas, key.text, hint->label);
        bool fits = hint == last || pen->x + width + kept <= pen->area.width;
        has_more |= width > 0 && !fits && width + kept <= pen->area.width;
        if (width == 0 || !fits)
            continue;
        is_shown[hint->action] = true;
        canvas_add_hotspot(pen->canvas, span_at(pen, width), hint_code(ui, hint->action), 0);
        pen_text(pen, STYLE_KEY, key.text);
        pen->x++;
        pen_text(pen, INK_TEXT, hint->label);
        pen->x += GAP_COLUMNS;
    }
    return has_more;
}

/* A narrow row holds so few that a mark at its end turns to the others. */
static void paint_keys(const struct ui *ui, struct pen *pen, const struct key_hint *hints,
                       const struct key_hint *last)
{
    struct canvas *canvas = pen->canvas;
    bool is_shown[ACTION_COUNT] = {false};
    bool has_more = paint_page(ui, pen, hints, last, is_shown);
    if (!has_more || !layout_is_narrow(canvas->size))
        return;
    for (int page = 0; page < ui->hint_page; page++) {
        if (!has_more)
            memset(is_shown, 0, sizeof is_shown);
        *pen = key_hints_clear(ui, canvas);
        has_more = paint_page(ui, pen, hints, last, is_shown);
    }
    *pen = pen_in(canvas, last_row(canvas));
    pen->x = pen->area.width - 1;
    pen_link(pen, STYLE_KEY, canvas_symbol(canvas, "»", "+"), CODE_MORE);
}

static void paint_chip(struct pen *pen, const struct key_hint *hint)
{
    int width = canvas_text_width(pen->canvas, hint->label) + 2;
    if (pen->x + width > pen->area.width)
        return;
    canvas_add_hotspot(pen->canvas, span_at(pen, width), action_code(hint->action), 0);
    pen_format(pen, INK_WHITE | WASH_SELECTED, " %s ", hint->label);
    pen->x++;
}

/* Where they are too many, the last button turns to the next page of them. */
static void offer_buttons(const struct ui *ui, struct pen *pen, const struct key_hint *hints,
                          const struct key_hint *last)
{
    const struct key_hint *offered[ACTION_COUNT];
    bool is_offered[ACTION_COUNT] = {false};
    int count = 0;
    for (const struct key_hint *hint = hints; hint <= last; hint++) {
        if (!hint->label || is_offered[hint->action])
            continue;
        is_offered[hint->action] = true;
        if (hint->action != ACTION_MOVE)
            offered[count++] = hint;
    }
    ui->controls->has_pad = is_offered[ACTION_MOVE];

    bool is_paged = count > BUTTONS_MAX;
    int per_page = BUTTONS_MAX - is_paged;
    int first = is_paged ? ui->hint_page % ((count - 1) / per_page + 1) * per_page : 0;
    first = int_max(0, int_min(first, count - per_page)); /* So that More keeps its place. */
    for (int i = first; i < int_min(count, first + per_page); i++)
        key_hints_add_button(ui, offered[i]->label, action_code(offered[i]->action));
    if (is_paged)
        key_hints_add_button(ui, "More", CODE_MORE);
    for (int i = per_page; i < count; i++)
        paint_chip(pen, offered[i]);
}

void key_hints_paint(const struct ui *ui, struct canvas *canvas, const struct key_hint *hints,
                     size_t count)
{
    struct pen pen = key_hints_clear(ui, canvas);
    if (ui->touch)
        offer_buttons(ui, &pen, hints, &hints[count - 1]);
    else
        paint_keys(ui, &pen, hints, &hints[count - 1]);
}

void key_hints_advise(const struct ui *ui, struct canvas *canvas, const char *advice)
{
    if (!ui->touch)
        return;
    struct pen pen = pen_in(canvas, rect_inset(last_row(canvas), 1, 0));
    VEC_EACH (const struct hotspot, hotspot, &canvas->hotspots) {
        if (hotspot->area.y == pen.area.y)
            pen.x = hotspot->code == CODE_NONE ? 0 : hotspot->area.x + hotspot->area.width;
    }
    if (pen.x + canvas_text_width(canvas, advice) <= pen.area.width)
        pen_text(&pen, INK_GREY, advice);
}
