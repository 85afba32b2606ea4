/* A recap: what a win has opened, each friend's best moment, and the Budget Cuts in force. */
#pragma once

#include "client/ui/draw/pen.h"

struct ui;

/* All of it, for a pager. */
void recap_write(struct ui *ui, struct pen *pen);
/* As much as fits in so many rows, leaving the pen below it. A click on it asks for the rest. */
void recap_paint_briefly(struct ui *ui, struct pen *pen, int rows_max);
