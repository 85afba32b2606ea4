/* Above the map on a narrow screen, in place of the sidebar: a row for you, one for your statuses
 * and what is in sight, and one for your friends if there are any. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/game/game.h"

void header_paint(struct canvas *canvas, struct rect area, const struct game *game);
