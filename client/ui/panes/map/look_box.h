/* What is on one cell of the map, in the server's words. */
#pragma once

#include "client/ui/panes/map/map.h"

struct ui;

/* The server's name for it once that has come, and until then the view's. */
const char *look_box_name(struct ui *ui, struct pos cell);
/* The description, once it has come, in a box that keeps clear of the cell. */
void look_box_paint(struct ui *ui, const struct map_pane *pane, struct pos cell);
/* Where a narrow screen's box would cover the marks round the cell, this paints a shorter one,
 * which begins with any forecast. Otherwise it paints nothing, and returns false. */
bool look_box_paint_brief(struct ui *ui, const struct map_pane *pane, struct pos cell);
