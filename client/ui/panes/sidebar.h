/* Beside the map: you, your friends, the enemies in sight, and whatever else there is room for. */
#pragma once

#include "client/ui/game/game.h"
#include "client/ui/panes/layout.h"

void sidebar_paint(struct canvas *canvas, const struct layout *layout, const struct game *game);
