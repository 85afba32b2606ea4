/* The name and health of a boss that is awake and in sight, over the top row of the map. */
#pragma once

#include "client/ui/panes/map/map.h"

void boss_bar_paint(const struct map_pane *pane, const struct view *view);
