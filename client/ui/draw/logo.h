/* The game's name, large. */
#pragma once

#include "client/ui/draw/pen.h"

enum { LOGO_ROWS = 2, LOGO_COLUMNS = 38 };

/* From the pen's column. */
void logo_paint(struct pen *pen);
