/* All the panes of the map screen together, for the screens that show them or lie on top. */
#pragma once

#include "client/ui/panes/layout.h"
#include "client/ui/panes/map/map.h"

struct ui;

/* Everything but the keys. The viewport follows `cursor`, or the player where that is
 * null. */
struct map_pane game_panes_paint(struct ui *ui, struct canvas *canvas, const struct pos *cursor);
/* Where only the live game's display has changed since the map screen was painted, from `before`:
 * paints the few cells that it touches. False, with nothing painted, if the map must scroll. */
bool game_panes_paint_display(struct ui *ui, struct canvas *canvas, struct display before);
/* Where the map was last painted. It has no canvas. */
struct map_pane game_panes_map(struct ui *ui);
/* The floor's cell under a click on the screen as last painted. */
bool game_panes_cell_at(struct ui *ui, struct pos click, struct pos *cell);
