/* How the map screen shares out the terminal. */
#pragma once

#include "client/ui/draw/canvas.h"

struct layout {
    struct rect map;
    struct rect status;   /* One line under the map. */
    struct rect messages; /* The log and the chat. */
    struct rect sidebar;  /* With its left-hand rule. */
};

/* The last row is left for the keys. */
struct layout layout_for(struct size screen);
