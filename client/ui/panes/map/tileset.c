#include "client/ui/panes/map/tileset.h"

#include "common/base/mem.h"
#include "common/base/str.h"

enum { RIPPLE_LENGTH = 6, BRIGHT_ONE_IN = 3 };

/* 0 for none. A danger always has one, whatever the server says. */
static unsigned tint_of(const struct legend_entry *entry)
{
    bool is_danger = words_hold("hazard,trap,spikes", entry->type);
    if (!entry->background[0])
        return is_danger ? style_tint(HUE_RED, TINT_DANGER) : 0;
    return style_tint(style_hue(style_of_colour(entry->background)),
                      is_danger ? TINT_DANGER : TINT_SAFE);
}

static void add_tiles(struct tileset *tileset, const struct canvas *canvas,
                      const struct legend_entry *entry)
{
    static const char *const motions[TILE_MOTION_COUNT] = {"", "flicker", "ripple", "drift"};
    struct glyph seen = glyph_of(canvas, &entry->look);
    struct glyph remembered = seen;
    bool is_wall = str_equal(entry->type, "wall");
    unsigned tint = tint_of(entry);
    if (is_wall && seen.style == INK_WHITE)
        seen.style = INK_STONE;
    if (is_wall || words_hold("floor,hole", entry->type))
        remembered.style = INK_MEMORY;
    else if (!str_equal(entry->type, "terrain")) /* A roomful of it would outshine the monsters. */
        seen.style |= STYLE_BOLD;
    seen.style |= tint ? tint : is_wall ? WASH_WALL : str_equal(entry->type, "hole") ? 0 : WASH_LIT;
    if (style_is_danger(tint))
        remembered.style |= tint;
    else if (str_equal(entry->type, "terrain"))
        remembered.style = INK_MEMORY;
    /* Or else sight could not be told from memory in few colours. */
    if ((seen.style & STYLE_INK) == INK_DARK)
        seen.style = (seen.style & ~(unsigned)STYLE_INK) | INK_GREY;

    int motion = int_max(TILE_STILL, str_find(motions, COUNT_OF(motions), entry->motion));
    tileset->tiles[entry->code] = (struct tile){remembered, TILE_STILL};
    tileset->tiles[entry->code | CELL_IN_SIGHT] = (struct tile){seen, (enum tile_motion)motion};
}

void tileset_build(struct tileset *tileset, const struct canvas *canvas, const struct view *view,
                   const struct flashes *flashes, int64_t now_ms)
{
    *tileset =
        (struct tileset){.beat = flashes->beat, .flicker = flashes_flicker_frame(flashes, now_ms)};
    VEC_EACH (const struct legend_entry, entry, &view->legend) {
        if (entry->code > CELL_UNKNOWN && entry->code <= CELL_CODE_MASK)
            add_tiles(tileset, canvas, entry);
    }
}

/* Any odd multipliers would do, which leave no pattern for the eye. */
static uint32_t scatter(uint32_t x, uint32_t y, uint32_t frame)
{
    uint32_t mixed = x * 0x9E3779B1U ^ y * 0x85EBCA6BU ^ frame * 0xC2B2AE35U;
    return (mixed ^ mixed >> 15) * 0x2C1B3C6DU >> 16;
}

static bool is_bright(const struct tileset *tileset, enum tile_motion motion, struct pos pos)
{
    unsigned x = (unsigned)pos.x;
    unsigned y = (unsigned)pos.y;
    switch (motion) {
    case TILE_FLICKER:
        return scatter(x, y, tileset->flicker) % BRIGHT_ONE_IN == 0;
    case TILE_RIPPLE:
        return (x + 2 * y + tileset->beat) % RIPPLE_LENGTH == 0;
    case TILE_DRIFT:
        return scatter(x - tileset->beat, y, 0) % BRIGHT_ONE_IN == 0;
    default:
        return false;
    }
}

static unsigned brightened(unsigned style)
{
    static const enum ink brighter[INK_COUNT] = {[INK_RED] = INK_ORANGE,
                                                 [INK_ORANGE] = INK_YELLOW,
                                                 [INK_YELLOW] = INK_WHITE,
                                                 [INK_BLUE] = INK_CYAN,
                                                 [INK_BROWN] = INK_ORANGE};
    enum hue hue;
    enum tint tint;
    if (brighter[style & STYLE_INK] != INK_TEXT)
        style = (style & ~(unsigned)STYLE_INK) | brighter[style & STYLE_INK];
    if (!style_split_tint(style, &hue, &tint))
        return style;
    return (style & ~(unsigned)STYLE_WASH) |
           style_tint(hue, tint == TINT_DANGER ? TINT_DANGER_BRIGHT : TINT_SAFE_BRIGHT);
}

struct glyph tileset_glyph(const struct tileset *tileset, uint8_t value, struct pos pos)
{
    struct tile tile = tileset->tiles[value];
    if (is_bright(tileset, tile.motion, pos))
        tile.glyph.style = brightened(tile.glyph.style);
    return tile.glyph;
}
