/* A whole floor shrunk to fit: the minimap, and the full map on a small terminal. It shows open
 * ground, the landmarks, and each player by their initial. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/game/game.h"

/* The rows that a minimap so wide would like. */
int minimap_rows(struct size floor, int columns);
/* The floor's cell that minimap_paint() shows at that place on the screen. */
struct pos minimap_cell_at(struct rect area, struct rect part, struct pos screen);
/* `part` is a rectangle within the floor. */
void minimap_paint(struct canvas *canvas, struct rect area, const struct game *game,
                   struct rect part);
