/* A new pass, shown unasked. It borrows two rows from the messages, so it covers none of the map,
 * and it takes no key that play needs. */
#pragma once

#include "client/ui/draw/canvas.h"

struct ui;

/* Returns what is left of the area. A click on the banner is ACTION_PASS. */
struct rect pass_banner_paint(const struct ui *ui, struct canvas *canvas, struct rect area);
/* The first click copies the pass, and the next puts it away. */
void pass_banner_click(struct ui *ui);
