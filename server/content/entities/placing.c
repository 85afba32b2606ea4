#include "server/content/entities/placing.h"

#include "common/base/mem.h"

static void fill_chest(struct plan_builder *builder, const struct name_index *ids,
                       struct entity *chest)
{
    char key[NAME_BYTES];
    entity_id_key(chest->item_id, key);
    const struct name_entry *entry = name_index_find(ids, key);
    if (!entry && name_index_find(&builder->skipped_ids, key)) {
        REPORT_WARNING(&chest->where,
                       "itemId %s is of an unknown type, so this chest is empty; make it an item",
                       key);
        return;
    }
    if (!entry) {
        REPORT_ERROR(&chest->where, "itemId %s matches no entity; give an item that \"id\"", key);
        return;
    }
    struct entity *item = &builder->entities.at[entry->value];
    if (entry->repeated)
        REPORT_ERROR(&chest->where, "itemId %s matches more than one entity; make their ids differ",
                     key);
    else if (!entity_is(item, "item"))
        REPORT_ERROR(&chest->where, "itemId %s is a %s, and a chest holds only an item", key,
                     item->type->name);
    else if (item->in_chest)
        REPORT_WARNING(&chest->where, "itemId %s is in another chest too, so each holds a copy",
                       key);
    if (entity_is(item, "item")) {
        item->in_chest = true;
        chest->item_entity = entry->value;
    }
}

static void resolve_references(struct plan_builder *builder)
{
    struct name_index ids = {0};
    for (int i = 0; i < (int)builder->entities.count; i++) {
        const struct entity *entity = &builder->entities.at[i];
        char key[NAME_BYTES];
        if (entity->id) {
            entity_id_key(entity->id, key);
            name_index_add(&ids, key, i);
        }
        if (entity->name)
            name_index_add(&builder->named, entity->name, i);
        if (entity->name && entity->type->role == ROLE_TERRAIN && !entity_is(entity, "stairs"))
            name_index_add(&builder->gates, entity->name, i);
    }
    VEC_EACH (struct entity, entity, &builder->entities)
        if (entity->item_id)
            fill_chest(builder, &ids, entity);
    name_index_free(&ids);
}

static bool check_position(const struct plan_builder *builder, const struct entity *entity)
{
    struct pos pos = entity->pos;
    struct size size = builder->plan.size;
    if (pos.x == ENTITY_UNSET || pos.y == ENTITY_UNSET)
        REPORT_ERROR(&entity->where, "\"%s\" is missing; add it%s",
                     pos.x == ENTITY_UNSET ? "x" : "y",
                     entity_is(entity, "item") ? ", or put the item in a chest" : "");
    else if (pos.x == ENTITY_NOT_WHOLE || pos.y == ENTITY_NOT_WHOLE)
        REPORT_ERROR(&entity->where, "\"%s\" must be a whole number of cells, counted from 0",
                     pos.x == ENTITY_NOT_WHOLE ? "x" : "y");
    else if (builder->plan.tiles && !size_holds(size, pos))
        REPORT_WARNING(
            &entity->where,
            "x %d, y %d is outside the map, so this is left out; x runs from 0 to %d, and y "
            "from 0 to %d",
            pos.x, pos.y, size.width - 1, size.height - 1);
    return builder->plan.tiles && size_holds(size, pos);
}

static void place_each(struct load_context *context, struct plan_builder *builder)
{
    resolve_references(builder);
    VEC_EACH (struct entity, entity, &builder->entities) {
        if (entity->faulty || entity->in_chest)
            continue;
        entity->on_map = check_position(builder, entity);
        struct placement placement = {
            .kind = entity->type->kind,
            .pos = entity->pos,
            .def = DEF_NONE,
            .depth_bonus = entity->depth_bonus,
            .name = context_add_name(context, entity->name),
        };
        struct placing placing = {context, builder, entity, &placement};
        if (entity->type->place(&placing) && entity->on_map)
            *VEC_PUSH(&builder->plan.placements) = placement;
        entity->def = placement.def;
    }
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

void entities_place(struct load_context *context, struct plan_builder *builder)
{
    place_each(context, builder);
    if (!builder->plan.tiles)
        return;
    warn_of_bad_cells(builder);
    if (!builder->is_vault)
        settle_start(builder);
}
