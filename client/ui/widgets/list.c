#include "client/ui/widgets/list.h"

bool list_key(struct list *list, int count, const struct key *key, enum action action)
{
    if (count <= 0)
        return false;
    list->selected = int_min(list->selected, count - 1);
    if (key->code == CODE_ROW && key->row < count) {
        list->selected = key->row;
        return true;
    }
    if (action_dir(action) == DIR_N || key->code == CODE_WHEEL_UP)
        list->selected = (list->selected + count - 1) % count;
    if (action_dir(action) == DIR_S || key->code == CODE_WHEEL_DOWN)
        list->selected = (list->selected + 1) % count;
    return action == ACTION_CONFIRM;
}

struct pen list_begin(struct list *list, int count, struct canvas *canvas, struct rect area)
{
    list->area = area;
    list->selected = int_clamp(list->selected, 0, count - 1);
    /* A row of context on either side shows that there is more. */
    list->top = int_clamp(list->top, list->selected + 2 - area.height, list->selected - 1);
    list->top = int_clamp(list->top, 0, count - area.height);
    struct pen pen = pen_in(canvas, area);
    pen.y = -list->top;
    return pen;
}

void list_begin_row(const struct list *list, struct pen *pen, int index)
{
    canvas_add_hotspot(pen->canvas, pen_row(pen), CODE_ROW, index);
    if (index == list->selected) {
        canvas_fill(pen->canvas, pen_row(pen), WASH_SELECTED);
        pen_text(pen, STYLE_TITLE, canvas_symbol(pen->canvas, "›", ">"));
    }
    pen->x = 2;
}
