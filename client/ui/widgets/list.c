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
    if (action_dir(action) == DIR_N)
        list->selected = (list->selected + count - 1) % count;
    if (action_dir(action) == DIR_S)
        list->selected = (list->selected + 1) % count;
    int scroll = (key->code == CODE_WHEEL_DOWN) - (key->code == CODE_WHEEL_UP);
    list->selected = int_clamp(list->selected + scroll, 0, count - 1);
    list->top += scroll;
    return action == ACTION_CONFIRM;
}

int list_lines(const struct list *list, int count, int lines_max)
{
    int spaced = 2 * count - 1;
    return list->is_spaced && count > 0 && spaced <= lines_max ? spaced : int_min(count, lines_max);
}

struct pen list_begin(struct list *list, int count, struct canvas *canvas, struct rect area)
{
    list->area = area;
    list->count = count;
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
    bool is_spaced = list_lines(list, list->count, list->area.height) > list->count;
    pen->x = 0;
    pen->y = is_spaced ? 2 * index : index - list->top;
    canvas_add_hotspot(pen->canvas, pen_row(pen), CODE_ROW, index);
    if (index == list->selected) {
        canvas_fill(pen->canvas, pen_row(pen), WASH_SELECTED);
        pen_text(pen, STYLE_TITLE, canvas_symbol(pen->canvas, "›", ">"));
    } else if (pen->y == 0 && index > 0) {
        pen_text(pen, INK_GREY, canvas_symbol(pen->canvas, "↑", "^"));
    } else if (pen_rows_left(pen) == 1 && index + 1 < list->count) {
        pen_text(pen, INK_GREY, canvas_symbol(pen->canvas, "↓", "v"));
    }
    pen->x = 2;
}
