#include "client/ui/panes/key_hints.h"

#include "client/ui/state/context.h"

enum { GAP_COLUMNS = 2 };

struct pen key_hints_clear(struct canvas *canvas)
{
    struct rect row = {0, canvas->size.height - 1, canvas->size.width, 1};
    canvas_fill(canvas, row, WASH_TRACK);
    return pen_in(canvas, rect_inset(row, 1, 0));
}

static struct key_label hint_key(const struct ui *ui, enum action action)
{
    const struct bindings *bindings = &ui->settings->bindings;
    if (action == ACTION_MOVE && bindings_find(bindings, PLACE_GAME, CODE_UP) == ACTION_MOVE)
        return (struct key_label){"Arrows"};
    return bindings_key_label(bindings, action);
}

/* 0 for a hint that is not to be shown. */
static int hint_width(const struct canvas *canvas, const char *key, const char *label)
{
    if (!label || !*key)
        return 0;
    return canvas_text_width(canvas, key) + 1 + canvas_text_width(canvas, label);
}

void key_hints_paint(const struct ui *ui, struct canvas *canvas, const struct key_hint *hints,
                     size_t count)
{
    struct pen pen = key_hints_clear(canvas);
    const struct key_hint *last = &hints[count - 1];
    int kept = GAP_COLUMNS + hint_width(canvas, hint_key(ui, last->action).text, last->label);
    for (const struct key_hint *hint = hints; hint <= last; hint++) {
        if (!hint->label)
            continue;
        struct key_label key = hint_key(ui, hint->action);
        int width = hint_width(canvas, key.text, hint->label);
        if (width == 0 || (hint != last && pen.x + width + kept > pen.area.width))
            continue;
        pen_text(&pen, STYLE_KEY, key.text);
        pen.x++;
        pen_text(&pen, INK_TEXT, hint->label);
        pen.x += GAP_COLUMNS;
    }
}
