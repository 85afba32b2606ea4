#include "client/ui/panes/map/boss_bar.h"

#include "client/ui/draw/pen.h"
#include "client/ui/panes/vitals.h"
#include "common/base/str.h"

/* The bar keeps this many rows clear of the player, or else goes to the foot of the map. */
enum { BAR_COLUMNS_MAX = 44, CLEAR_ROWS = 3 };

static const struct thing *find_boss(const struct view *view)
{
    VEC_EACH (const struct thing, thing, &view->things)
        if (str_equal(thing->type, "boss") && !str_equal(thing->state, "asleep"))
            return thing;
    return NULL;
}

void boss_bar_paint(const struct map_pane *pane, const struct view *view)
{
    const struct thing *boss = find_boss(view);
    if (!boss)
        return;
    int width = int_min(pane->area.width, BAR_COLUMNS_MAX);
    struct rect bar = {pane->area.x + (pane->area.width - width) / 2, pane->area.y, width, 1};
    if (view->you.y - pane->corner.y < CLEAR_ROWS)
        bar.y += pane->area.height - 1;
    canvas_fill(pane->canvas, bar, WASH_PANEL);
    struct pen pen = pen_in(pane->canvas, bar);
    vitals_creature_bar(&pen, boss);
    char figures[WORD_BYTES];
    STR_FORMAT(figures, "%d/%d", boss->hp, boss->max_hp);
    pen_column(&pen, STYLE_TITLE, boss->name, pen_right(&pen, STYLE_TITLE, figures));
}
