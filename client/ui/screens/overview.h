/* All that the party knows of the floor. Where that does not fit, it is shrunk to a minimap, and
 * can be scrolled at its true size. */
#pragma once

#include "client/ui/state/screen.h"

struct overview {
    bool zoomed;
    struct pos centre; /* The floor's cell in the middle of the screen, when zoomed. */
};

void overview_open(struct ui *ui);
