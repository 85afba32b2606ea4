/* Styles as the colours of a particular terminal. The client paints its own background, so it
 * reads the same whatever the terminal's is. */
#pragma once

#include <stdbool.h>

struct palette {
    int colours; /* 256, 16, 8 or 0. */
    bool light;  /* Dark on paper. It needs 256 colours. */
    bool colour_blind;
};

enum { PAINT_DEFAULT = -1 };

struct paint {
    int foreground; /* The terminal's number for a colour, or PAINT_DEFAULT. */
    int background;
    bool bold;
    bool dim;
    bool reverse;
    bool underline;
};

struct paint palette_paint(const struct palette *palette, unsigned style);
