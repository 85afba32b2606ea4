/* The map, cell for cell. */
#pragma once

#include "client/ui/draw/canvas.h"
#include "client/ui/game/game.h"

struct map_pane {
    struct canvas *canvas;
    struct rect area;
    struct pos corner; /* The floor's cell at the area's top left. */
};

static inline struct pos map_to_screen(const struct map_pane *pane, struct pos cell)
{
    return (struct pos){pane->area.x + cell.x - pane->corner.x,
                        pane->area.y + cell.y - pane->corner.y};
}

static inline struct pos map_from_screen(const struct map_pane *pane, struct pos screen)
{
    return (struct pos){pane->corner.x + screen.x - pane->area.x,
                        pane->corner.y + screen.y - pane->area.y};
}

void map_paint(const struct map_pane *pane, const struct game *game, int64_t now_ms);
/* Whether a step there is known to hurt: a trap, a hole, a hazard, or the mark of a coming blow. */
bool map_is_hazard(const struct view *view, struct pos cell);
/* Restyles one cell of the floor, as canvas_restyle() does. */
void map_mark(const struct map_pane *pane, struct pos cell, unsigned mask, unsigned style);
/* Gives a cell another wash, unless that would hide a danger. */
void map_shade(const struct map_pane *pane, const struct view *view, struct pos cell,
               unsigned wash);
