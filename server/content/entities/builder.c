#include "server/content/entities/builder.h"

#include <string.h>

#include "common/base/mem.h"

bool builder_begin(struct plan_builder *builder, struct size size)
{
    if (size.width > MAP_SIDE_MAX || size.height > MAP_SIDE_MAX) {
        REPORT_ERROR(&builder->where, "this map is %dx%d, and the limit is %dx%d; make it smaller",
                     size.width, size.height, MAP_SIDE_MAX, MAP_SIDE_MAX);
        return false;
    }
    if (size.width < 1 || size.height < 1) {
        REPORT_ERROR(&builder->where, "this map is empty; draw one in it");
        return false;
    }
    builder->plan.size = size;
    builder->plan.tiles = memset(mem_alloc(size_area(size), 1), TERRAIN_FLOOR, size_area(size));
    return true;
}

void builder_set_terrain(struct plan_builder *builder, struct pos pos, enum terrain terrain)
{
    uint8_t *tile = &builder->plan.tiles[size_index(builder->plan.size, pos)];
    *tile = (uint8_t)((*tile & TILE_DARK) | terrain);
}

enum terrain builder_terrain(const struct plan_builder *builder, struct pos pos)
{
    return tile_terrain(builder->plan.tiles[size_index(builder->plan.size, pos)]);
}

struct location builder_locate_cell(const struct plan_builder *builder, int row, struct pos pos,
                                    const char *code)
{
    struct location cell = location_part(&builder->where, 0, "row %d, column %d (x %d, y %d)", row,
                                         pos.x + 1, pos.x, pos.y);
    return location_repeating(&cell, code);
}

void builder_mark_start(struct plan_builder *builder, const struct location *where, struct pos pos)
{
    if (builder->has_start) {
        REPORT_WARNING(where, "the start is already at x %d, y %d; remove one \"@\"",
                       builder->plan.start.x, builder->plan.start.y);
        return;
    }
    builder->has_start = true;
    builder->plan.start = pos;
}

void builder_limit_entities(struct plan_builder *builder)
{
    if (builder->entities.count <= LEVEL_ENTITIES_MAX)
        return;
    REPORT_ERROR(&builder->where, "the limit for a level is %d entities; draw fewer",
                 LEVEL_ENTITIES_MAX);
    builder->entities.count = 0;
}

void builder_free(struct plan_builder *builder)
{
    VEC_FREE(&builder->entities);
    name_index_free(&builder->named);
    name_index_free(&builder->gates);
    name_index_free(&builder->skipped_ids);
}
