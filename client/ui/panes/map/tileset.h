/* How the terrain is drawn: each entry of the legend, in sight and from memory, at rest and in
 * motion. */
#pragma once

#include "client/ui/draw/glyph.h"
#include "client/ui/game/flash.h"

enum tile_motion { TILE_STILL, TILE_FLICKER, TILE_RIPPLE, TILE_DRIFT, TILE_MOTION_COUNT };

struct tile {
    struct glyph glyph; /* With no character where the legend has no entry. */
    enum tile_motion motion;
};

struct tileset {
    struct tile tiles[UINT8_MAX + 1]; /* By the value of a cell. */
    unsigned beat;
    unsigned flicker;
};

void tileset_build(struct tileset *tileset, const struct canvas *canvas, const struct view *view,
                   const struct flashes *flashes, int64_t now_ms);
/* `value` is that of the view's cell at `pos`. */
struct glyph tileset_glyph(const struct tileset *tileset, uint8_t value, struct pos pos);
