/* Finds what a click or a tap was meant for. A fingertip covers several cells, so a tap also finds
 * what is near it. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/input/key.h"

enum {
    POINTER_REACH = 2, /* In widths of a cell, which is twice as tall as it is wide. */
    POINTER_OUT_OF_REACH = 1000,
};

/* How far a tap was from the area, in widths of a cell and squared, or POINTER_OUT_OF_REACH. */
int pointer_miss(const struct key *tap, struct rect area);

/* The key that a click stands for. That is the click itself where there is no hotspot, and
 * CODE_OTHER where one only covers. */
struct key pointer_resolve(const hotspot_list *hotspots, const struct key *click, bool is_finger);
