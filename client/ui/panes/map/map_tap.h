/* Which cell of the floor a click or a tap was meant for. A click means the cell under it. A tap
 * means the likeliest cell that the fingertip covered. */
#pragma once

#include "client/ui/input/key.h"

struct ui;

enum tap_purpose {
    TAP_TO_LOOK, /* An enemy, else anything but bare floor and wall. */
    TAP_TO_AIM,  /* An enemy. */
    TAP_TO_GO, /* An enemy unless you are badly hurt, else a thing to walk to, else open ground. */
};

/* False if it was not on the map. */
bool map_tap_cell(struct ui *ui, const struct key *key, enum tap_purpose purpose, struct pos *cell);
