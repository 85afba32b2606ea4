/* How the screens share out the window. */
#pragma once

#include "client/ui/draw/canvas.h"

/* Of the map screen. It has a header or a sidebar, and the other is empty. */
struct layout {
    struct rect header; /* Above the map, where the screen is narrow. */
    struct rect map;
    struct rect banner;   /* Empty, unless a pass on show has taken the foot of the map. */
    struct rect status;   /* One line under the map. */
    struct rect messages; /* The log and the chat. */
    struct rect sidebar;  /* With its left-hand rule. */
};

/* A narrow screen has no room for two things side by side, and a short one none to spare. */
enum { LAYOUT_WIDE_COLUMNS = 56, LAYOUT_TALL_ROWS = 18 };

static inline bool layout_is_narrow(struct size screen)
{
    return screen.width < LAYOUT_WIDE_COLUMNS;
}

static inline bool layout_is_short(struct size screen)
{
    return screen.height < LAYOUT_TALL_ROWS;
}

/* In the sidebar. Otherwise the status line has it. */
static inline bool layout_has_room_for_ticket(struct size screen)
{
    return !layout_is_narrow(screen) && !layout_is_short(screen);
}

/* The last row is left for the keys. */
struct layout layout_for(struct size screen);
/* The same, but that a header takes a row from the map for the friends. */
struct layout layout_with_friends(struct size screen);
/* A box in the middle of all but the last row, as near to that size as fits. */
struct rect layout_box(struct size screen, int columns, int rows);
