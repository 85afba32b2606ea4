/* The rule under the map, which carries the one thing that most needs saying. */
#pragma once

#include "client/ui/draw/canvas.h"

struct ui;

/* Returns whether it had room for the game's refusal. */
bool status_line_paint(struct ui *ui, struct canvas *canvas, struct rect area);
/* Paints it with the caller's own words. Returns whether they fitted. */
bool status_line_say(const struct ui *ui, struct canvas *canvas, struct rect area, unsigned style,
                     const char *text);
/* The round-trip time as shown: rounded, so that jitter draws nothing, and 0 unless it is high. */
int status_line_round_trip_ms(int round_trip_ms);
