/* A cursor on the map, to look with or to aim. */
#pragma once

#include "client/ui/state/screen.h"
#include "common/model/command.h"

struct cursor {
    struct pos at;
    struct command aimed; /* COMMAND_UNKNOWN while only looking. */
    int target;           /* The thing that it is on, and keeps to as that moves; or 0. */
};

extern const struct screen cursor_screen;

/* These two start on the nearest enemy. */
void cursor_look(struct ui *ui);
void cursor_aim(struct ui *ui, struct command command);
void cursor_look_at(struct ui *ui, struct pos cell);

/* Walks there, or steps, if it is next door. */
void cursor_travel(struct ui *ui, struct pos cell);
