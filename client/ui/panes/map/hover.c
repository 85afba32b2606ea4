#include "client/ui/panes/map/hover.h"

#include "client/ui/panes/game_panes.h"
#include "client/ui/panes/map/look_box.h"
#include "client/ui/state/context.h"
#include "client/ui/state/description.h"
#include "client/ui/state/screen.h"

enum { REST_MS = 200 };

void hover_dismiss(struct ui *ui, struct hover *hover)
{
    ui->dirty |= hover->shown;
    *hover = (struct hover){0};
}

static bool find_cell(struct ui *ui, struct hover *hover, struct pos *cell)
{
    return screen_fits(ui->painted_size) && game_panes_cell_at(ui, hover->screen, cell) &&
           game_is_notable(&ui->live, *cell);
}

void hover_move(struct ui *ui, struct hover *hover, struct pos screen)
{
    if (hover->active && pos_equal(screen, hover->screen))
        return;
    hover_dismiss(ui, hover);
    *hover = (struct hover){.active = true, .screen = screen, .due_ms = ui->now_ms + REST_MS};
}

void hover_update(struct ui *ui, struct hover *hover)
{
    struct pos cell;
    if (!hover->active)
        return;
    if (!find_cell(ui, hover, &cell)) {
        hover_dismiss(ui, hover);
        return;
    }
    if (ui->now_ms < hover->due_ms) {
        ui_wake_at(ui, hover->due_ms);
        return;
    }
    const struct thing *thing = game_thing_at(&ui->live, cell);
    int id = thing ? thing->id : 0;
    int hp = thing ? thing->hp : 0;
    if (hover->shown && pos_equal(cell, hover->cell) && id == hover->thing && hp == hover->hp)
        return;
    hover->shown = ui->dirty = true;
    hover->cell = cell;
    hover->thing = id;
    hover->hp = hp;
    description_want(ui, (struct look_query){.at = cell});
}

void hover_paint(struct ui *ui, struct hover *hover, const struct map_pane *pane)
{
    if (!hover->shown)
        return;
    map_mark(pane, hover->cell, STYLE_INK | STYLE_WASH, STYLE_TITLE | WASH_SELECTED);
    look_box_paint(ui, pane, hover->cell);
}
