/* What the server says would happen: its marks on the map, and its words. */
#pragma once

#include "client/ui/panes/map/map.h"

struct ui;

/* These go by the description that is wanted, and know nothing until it has come. */
bool forecast_hurts_you(const struct ui *ui);
bool forecast_shows_notice(const struct ui *ui);
/* `with_notice` includes the cells on which a monster would notice you. */
void forecast_paint_marks(const struct ui *ui, const struct map_pane *pane, bool with_notice);
/* Over the area, if there are any words. */
void forecast_paint_words(const struct ui *ui, struct canvas *canvas, struct rect area);
