/* A button that the game has just given another meaning ignores taps for a moment, since they were
 * meant for the old one: Rest turns into Heal when an enemy appears. A zeroed guard lets all by. */
#pragma once

#include <stdint.h>

#include "client/ui/input/controls.h"

struct button_guard {
    int page;               /* Of the last painting. */
    int codes[BUTTONS_MAX]; /* Likewise. */
    int64_t until_ms[BUTTONS_MAX];
};

/* After each painting. `page` tells one set of buttons from another, so that turning to a new one
 * guards nothing; it is 0 on a screen that needs no guard. */
void button_guard_note(struct button_guard *guard, const struct controls *controls, int page,
                       int64_t now_ms);
bool button_guard_ignores(const struct button_guard *guard, int code, int64_t now_ms);
