#include "client/ui/game/viewport.h"

/* Wide enough to show a monster before it can reach you. */
enum { BORDER_COLUMNS = 14, BORDER_ROWS = 8 };

/* The two axes scroll alike and apart. */
struct axis {
    int pane;
    int floor;
    int focus;
    int lock;
    int border;
};

static int keep_within(int corner, struct axis axis, int border)
{
    return int_clamp(corner, axis.focus + border + 1 - axis.pane, axis.focus - border);
}

static int follow(enum viewport_mode mode, bool placed, int corner, struct axis axis)
{
    int centred = axis.focus - axis.pane / 2;
    if (mode == VIEWPORT_CENTRE || (mode == VIEWPORT_LOCKED && axis.lock < 0))
        return centred;
    if (mode == VIEWPORT_LOCKED)
        return axis.focus - int_min(axis.lock, axis.pane - 1);
    if (axis.floor <= axis.pane)
        return (axis.floor - axis.pane) / 2;

    if (mode == VIEWPORT_SNAP)
        return placed && keep_within(corner, axis, 0) == corner ? corner : centred;
    int border = mode == VIEWPORT_BORDER ? int_min(axis.border, axis.pane / 3) : 0;
    return int_clamp(keep_within(placed ? corner : centred, axis, border), 0,
                     axis.floor - axis.pane);
}

void viewport_follow(struct viewport *viewport, struct viewport_rule rule, struct size pane,
                     struct size floor, struct pos focus)
{
    struct axis across = {pane.width, floor.width, focus.x, rule.lock.x, BORDER_COLUMNS};
    struct axis down = {pane.height, floor.height, focus.y, rule.lock.y, BORDER_ROWS};
    viewport->corner.x = follow(rule.mode, viewport->placed, viewport->corner.x, across);
    viewport->corner.y = follow(rule.mode, viewport->placed, viewport->corner.y, down);
    viewport->placed = true;
}
