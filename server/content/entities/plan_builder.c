#include "server/content/entities/plan_builder.h"

#include <string.h>

#include "common/base/mem.h"

bool draft_begin(struct draft *draft, struct size size)
{
    if (size.width > MAP_SIDE_MAX || size.height > MAP_SIDE_MAX) {
        SITE_ERROR(&draft->site, "this map is %dx%d, and the limit is %dx%d; make it smaller",
                   size.width, size.height, MAP_SIDE_MAX, MAP_SIDE_MAX);
        return false;
    }
    if (size.width < 1 || size.height < 1) {
        SITE_ERROR(&draft->site, "this map is empty; draw one in it");
        return false;
    }
    draft->plan.size = size;
    draft->plan.tiles = memset(mem_alloc(size_area(size), 1), TERRAIN_FLOOR, size_area(size));
    return true;
}

void draft_set_terrain(struct draft *draft, struct pos pos, enum terrain terrain)
{
    uint8_t *tile = &draft->plan.tiles[size_index(draft->plan.size, pos)];
    *tile = (uint8_t)((*tile & TILE_DARK) | terrain);
}

enum terrain draft_terrain(const struct draft *draft, struct pos pos)
{
    return tile_terrain(draft->plan.tiles[size_index(draft->plan.size, pos)]);
}

struct site draft_cell_site(const struct draft *draft, int row, struct pos pos, const char *code)
{
    struct site cell =
        site_part(&draft->site, 0, "row %d, column %d (x %d, y %d)", row, pos.x + 1, pos.x, pos.y);
    return site_repeating(&cell, code);
}

void draft_mark_start(struct draft *draft, const struct site *site, struct pos pos)
{
    if (draft->has_start) {
        SITE_WARNING(site, "the start is already at x %d, y %d; remove one \"@\"",
                     draft->plan.start.x, draft->plan.start.y);
        return;
    }
    draft->has_start = true;
    draft->plan.start = pos;
}

/* Ties go to the first in reading order. */
static bool move_start_to_nearest(struct draft *draft, bool floor_only)
{
    struct plan *plan = &draft->plan;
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

static void settle_start(struct draft *draft)
{
    if (!draft->has_start)
        draft->plan.start = (struct pos){1, 1};
    else if (terrain_defs[draft_terrain(draft, draft->plan.start)].walkable)
        return;
    draft->has_start = move_start_to_nearest(draft, true) || move_start_to_nearest(draft, false);
    if (!draft->has_start)
        SITE_ERROR(&draft->site, "this map has no floor to start on; leave some cells free");
}

static void warn_if_buried(const struct draft *draft, const struct entity *entity)
{
    enum terrain terrain = draft_terrain(draft, entity->pos);
    if (entity->type->role == ROLE_TERRAIN || terrain_defs[terrain].walkable)
        return;
    SITE_WARNING(&entity->site, "x %d, y %d is in a %s; move it onto floor (x and y count from 0)",
                 entity->pos.x, entity->pos.y, terrain_defs[terrain].id);
}

static void warn_of_bad_cells(const struct draft *draft)
{
    const struct plan *plan = &draft->plan;
    uint32_t *firsts = mem_alloc(size_area(plan->size), sizeof *firsts); /* An index plus 1. */
    for (size_t i = 0; i < draft->entities.count; i++) {
        const struct entity *entity = &draft->entities.at[i];
        if (!entity->on_map)
            continue;
        warn_if_buried(draft, entity);
        uint32_t *first = &firsts[size_index(plan->size, entity->pos)];
        if (*first)
            SITE_WARNING(&entity->site, "x %d, y %d also holds %s; move one of them", entity->pos.x,
                         entity->pos.y, draft->entities.at[*first - 1].site.what);
        else
            *first = (uint32_t)i + 1;
    }
    free(firsts);
}

void draft_finish(struct loader *loader, struct draft *draft)
{
    entities_place(loader, draft);
    if (!draft->plan.tiles)
        return;
    warn_of_bad_cells(draft);
    if (!draft->is_vault)
        settle_start(draft);
}

void draft_free(struct draft *draft)
{
    VEC_FREE(&draft->entities);
    name_index_free(&draft->named);
    name_index_free(&draft->gates);
    name_index_free(&draft->skipped_ids);
}
