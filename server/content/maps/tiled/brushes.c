/* From what tiles and objects stand for, and where they are, to a plan. */
#include "server/content/maps/tiled/tiled.h"

/* Sixteen full layers of the largest map. */
enum { CELLS_READ_MAX = 16 * MAP_SIDE_MAX * MAP_SIDE_MAX, BRUSHES_MAX = 2 * LEVEL_ENTITIES_MAX };

static bool stays_within(struct tiled_map *map, bool is_within)
{
    if (!is_within && !map->is_too_large)
        REPORT_ERROR(
            &map->builder->where,
            "the limit for a map is %d cells in all its layers, and %d objects; remove some",
            CELLS_READ_MAX, BRUSHES_MAX);
    map->is_too_large |= !is_within;
    return !map->is_too_large;
}

bool tiled_afford(struct tiled_map *map, size_t cells)
{
    map->cells_read += cells;
    return stays_within(map, cells <= CELLS_READ_MAX && map->cells_read <= CELLS_READ_MAX);
}

int tiled_add_brush(struct tiled_map *map, const struct location *where, struct phrase phrase)
{
    struct brush brush = {.where = *where};
    if (!stays_within(map, map->brushes.count < BRUSHES_MAX))
        return BRUSH_NONE;
    if (phrase_read(map->context, where, phrase, &brush.symbol)) {
        *VEC_PUSH(&map->brushes) = brush;
        return (int)map->brushes.count - 1;
    }
    bool skips = map->options->skip_unknown;
    report_problem(where, !skips, "unknown class \"%.40s\"%s; %s", phrase.text,
                   skips ? " is skipped" : "",
                   cure_suggest(phrase_suggest(map->context, phrase.text),
                                "use a terrain, a type of entity, or a monster's or an item's name")
                       .text);
    return BRUSH_NONE;
}

/* Moves the strokes so that they begin at x 0, y 0. */
static struct size fit_strokes(struct tiled_map *map)
{
    if (!map->strokes.count)
        return (struct size){0, 0};
    struct pos low = map->strokes.at[0].pos;
    struct pos high = low;
    VEC_EACH (const struct stroke, stroke, &map->strokes) {
        low = (struct pos){int_min(low.x, stroke->pos.x), int_min(low.y, stroke->pos.y)};
        high = (struct pos){int_max(high.x, stroke->pos.x), int_max(high.y, stroke->pos.y)};
    }
    VEC_EACH (struct stroke, stroke, &map->strokes)
        stroke->pos = (struct pos){stroke->pos.x - low.x, stroke->pos.y - low.y};
    return (struct size){high.x - low.x + 1, high.y - low.y + 1};
}

/* What stands or lies on a cell leaves it the terrain of the layers below. */
static void paint_cell(struct plan_builder *builder, const struct brush *brush, struct pos pos)
{
    const struct symbol *symbol = &brush->symbol;
    bool is_terrain = !symbol->entity.type && symbol->code != '@';
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        is_terrain &= !symbol->materials[layer];
    if (!size_holds(builder->plan.size, pos)) {
        /* An item may lie here for a chest to hold. Placing warns of any other entity. */
        map_legend_furnish(builder, &brush->where, &(struct symbol){.entity = symbol->entity}, pos);
        if (!symbol->entity.type)
            REPORT_WARNING(&brush->where, "what lies outside the map is left out; move it inside");
        return;
    }
    if (is_terrain || tile_terrain(symbol->tile) != TERRAIN_FLOOR)
        builder_set_terrain(builder, pos, tile_terrain(symbol->tile));
    builder->plan.tiles[size_index(builder->plan.size, pos)] |= symbol->tile & TILE_DARK;
    map_legend_furnish(builder, &brush->where, symbol, pos);
}

void tiled_paint(struct tiled_map *map, struct size size)
{
    if (map->is_too_large || !builder_begin(map->builder, size.width ? size : fit_strokes(map)))
        return;
    VEC_EACH (const struct stroke, stroke, &map->strokes)
        if (stroke->brush != BRUSH_NONE)
            paint_cell(map->builder, &map->brushes.at[stroke->brush], stroke->pos);
    builder_limit_entities(map->builder);
}
