/* A new pass, shown unasked. It borrows two rows from the messages, or on a narrow screen from the
 * foot of the map, and it takes no key that play needs. */
#pragma once

#include "client/ui/draw/canvas.h"

struct ui;

enum { PASS_BANNER_ROWS = 2 };

/* A click on the banner is ACTION_PASS. */
void pass_banner_paint(const struct ui *ui, struct canvas *canvas, struct rect banner);
/* The first click copies the pass, and the next puts it away. */
void pass_banner_click(struct ui *ui);
