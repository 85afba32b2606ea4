#include "client/ui/screens/overview.h"

#include "client/ui/panes/chart.h"
#include "client/ui/panes/keys_line.h"
#include "client/ui/panes/map.h"
#include "client/ui/state.h"

/* The smallest rectangle round all that the party has seen. */
static struct rect known_part(const struct scene *scene)
{
    const struct view *view = &scene->view;
    struct pos low = scene_focus(scene);
    struct pos high = low;
    for (size_t i = 0; i < size_area(view->size); i++) {
        struct pos cell = size_pos(view->size, i);
        if (view->cells[i] != CELL_UNKNOWN) {
            low = (struct pos){int_min(low.x, cell.x), int_min(low.y, cell.y)};
            high = (struct pos){int_max(high.x, cell.x), int_max(high.y, cell.y)};
        }
    }
    return (struct rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static void paint(struct ui *ui, struct canvas *canvas)
{
    const struct scene *scene = ui_scene(ui);
    struct rect area = rect_inset(canvas_area(canvas), 0, 1);
    struct rect known = known_part(scene);
    if (known.width <= area.width && known.height <= area.height) {
        struct pos corner = {known.x - (area.width - known.width) / 2,
                             known.y - (area.height - known.height) / 2};
        map_paint(&(struct map_pane){canvas, area, corner}, scene, 0);
    } else {
        chart_paint(canvas, area, scene);
    }
    struct pen pen = pen_in(canvas, canvas_area(canvas));
    pen_format(&pen, STYLE_TITLE, " Floor %d  ", scene->view.floor);
    pen_text(&pen, INK_GREY, scene->view.you.place);
    KEYS_LINE(ui, canvas, {ACTION_BACK, "back"});
}

static void take_key(struct ui *ui, const struct key *key, enum action action)
{
    (void)key;
    (void)action;
    ui_go_home(ui);
}

const struct screen overview_screen = {.paint = paint, .key = take_key};
