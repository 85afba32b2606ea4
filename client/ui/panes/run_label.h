/* A run of the lobby in a few words: what tells it from the others, in the room that there is. */
#pragma once

#include "common/model/lobby.h"

struct ui;

struct run_label {
    char text[LINE_BYTES];
};

/* Such as "tower, Guard level 5, floor 3, 25 Dec 14:05". It leaves out what matters least until it
 * takes no more than `columns`. */
struct run_label run_label_of(const struct ui *ui, const struct lobby_run *run, int columns);
