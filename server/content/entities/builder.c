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

/* Ties go to the first in reading order. */
static bool move_start_to_nearest(struct plan_builder *builder, bool floor_only)
{
    struct plan *plan = &builder->plan;
    struct pos target = plan->start;
    int least = -1;
    for (size_t i = 0; i < size_area(plan->size); i++) {
        enum terrain terrain = tile_terrain(plan->tiles[i]);
        if (floor_only ? terrain != TERRAIN_FLOOR : !terrain_defs[terrain].walkable)
            continue;
        int distance = pos_distance_squared(target, size_pos(plan->size, i));
        if (least < 0 || distance < least) {
            least = distance;
            plan->start = size_pos(plan->size, i);
        }
    }
    return least >= 0;
}

static void settle_start(struct plan_builder *builder)
{
    if (!builder->has_start)
        builder->plan.start = (struct pos){1, 1};
    else if (terrain_defs[builder_terrain(builder, builder->plan.start)].walkable)
        return;
    builder->has_start =
        move_start_to_nearest(builder, true) || move_start_to_nearest(builder, false);
    if (!builder->has_start)
        REPORT_ERROR(&builder->where, "this map has no floor to start on; leave some cells free");
}

static void warn_if_buried(const struct plan_builder *builder, const struct entity *entity)
{
    enum terrain terrain = builder_terrain(builder, entity->pos);
    if (entity->type->role == ROLE_TERRAIN || terrain_defs[terrain].walkable)
        return;
    REPORT_WARNING(&entity->where,
                   "x %d, y %d is in a %s; move it onto floor (x and y count from 0)",
                   entity->pos.x, entity->pos.y, terrain_defs[terrain].id);
}

static void warn_of_bad_cells(const struct plan_builder *builder)
{
    const struct plan *plan = &builder->plan;
    uint32_t *firsts = mem_alloc(size_area(plan->size), sizeof *firsts); /* An index plus 1. */
    for (size_t i = 0; i < builder->entities.count; i++) {
        const struct entity *entity = &builder->entities.at[i];
        if (!entity->on_map)
            continue;
        warn_if_buried(builder, entity);
        uint32_t *first = &firsts[size_index(plan->size, entity->pos)];
        if (*first)
            REPORT_WARNING(&entity->where, "x %d, y %d also holds %s; move one of them",
                           entity->pos.x, entity->pos.y,
                           builder->entities.at[*first - 1].where.what);
        else
            *first = (uint32_t)i + 1;
    }
    free(firsts);
}

void builder_finish(struct load_context *context, struct plan_builder *builder)
{
    entities_place(context, builder);
    if (!builder->plan.tiles)
        return;
    warn_of_bad_cells(builder);
    if (!builder->is_vault)
        settle_start(builder);
}

void builder_free(struct plan_builder *builder)
{
    VEC_FREE(&builder->entities);
    name_index_free(&builder->named);
    name_index_free(&builder->gates);
    name_index_free(&builder->skipped_ids);
}
