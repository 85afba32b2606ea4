/* Describes what the mouse has come to rest on. A mouse that only passes over the map asks for
 * nothing and draws nothing. A zeroed hover is nowhere. */
#pragma once

#include "client/ui/panes/map/map.h"

struct ui;

struct hover {
    bool active;
    struct pos screen;
    int64_t due_ms; /* When it will have rested for long enough. */

    bool shown;
    struct pos cell; /* These three tell when the description is out of date. */
    int thing;
    int hp;
};

void hover_move(struct ui *ui, struct hover *hover, struct pos screen);
/* Until the mouse moves again. */
void hover_dismiss(struct ui *ui, struct hover *hover);
void hover_update(struct ui *ui, struct hover *hover);
void hover_paint(struct ui *ui, struct hover *hover, const struct map_pane *pane);
