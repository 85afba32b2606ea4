/* Which part of a floor the map pane shows. */
#pragma once

#include "common/base/geom.h"

enum viewport_mode {
    VIEWPORT_BORDER, /* Scrolls when you come within a border of the pane's edge. */
    VIEWPORT_CENTRE, /* Keeps you in the middle. */
    VIEWPORT_EDGE,   /* Scrolls only when you would step off the pane. */
    VIEWPORT_SNAP,   /* Puts you back in the middle when you would step off the pane. */
    VIEWPORT_LOCKED, /* Keeps you on one cell of the pane. */
    VIEWPORT_MODE_COUNT
};

struct viewport_rule {
    enum viewport_mode mode;
    struct pos lock; /* Negative for the middle. */
};

/* A zeroed viewport centres on its first focus. */
struct viewport {
    bool placed;
    struct pos corner; /* The floor's cell at the pane's top left. It may be off the floor. */
};

void viewport_follow(struct viewport *viewport, struct viewport_rule rule, struct size pane,
                     struct size floor, struct pos focus);
