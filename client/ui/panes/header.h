/* Above the map on a narrow screen, in place of the sidebar: a row for you, one for your friends if
 * there are any, and one for your statuses and what is in sight. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/game/game.h"

void header_paint(struct canvas *canvas, struct rect area, const struct game *game);
