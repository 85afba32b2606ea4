#include "server/content/entities/entity.h"

#include "common/base/str.h"
#include "common/text/suggest.h"
#include "server/content/entities/builder.h"

const struct entity_type *entity_type_named(const char *name)
{
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (field_keys_match(name, entity_types[i].name))
            return &entity_types[i];
    return NULL;
}

bool entity_is(const struct entity *entity, const char *type_name)
{
    return str_equal(entity->type->name, type_name);
}

void entity_report_unknown_type(const struct load_context *context, const struct location *where,
                                const char *name, const char *near)
{
    struct suggestion suggestion = {.typed = name};
    struct buf known = {0};
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        suggest_offer(&suggestion, entity_types[i].name);
        buf_format(&known, "%s%s", i ? ", " : "use one of ", entity_types[i].name);
    }
    bool skip = context->options.skip_unknown;
    report_problem(where, !skip, "unknown type \"%s\"%s; %s", name, skip ? " is skipped" : "",
                   cure_suggest(suggestion.best ? suggestion.best : near, buf_text(&known)).text);
    buf_free(&known);
}

struct entity entity_blank(const struct entity_type *type, const struct location *where)
{
    return (struct entity){
        .type = type,
        .where = *where,
        .pos = {ENTITY_UNSET, ENTITY_UNSET},
        .stats = {ENTITY_UNSET, ENTITY_UNSET, ENTITY_UNSET, ENTITY_UNSET, ENTITY_UNSET},
        .speed = ENTITY_UNSET,
        .xp = ENTITY_UNSET,
        .amount = ENTITY_UNSET,
        .asleep = ENTITY_UNSET,
        .solid = true,
        .may_roll = true,
        .item_entity = DEF_NONE,
        .def = DEF_NONE,
    };
}

void entity_read_fields(struct load_context *context, cJSON *object, struct entity *entity)
{
    entity->faulty = !fields_read(context, &entity->where, object, entity->type->fields,
                                  UNKNOWN_FIELDS_WARN, entity);
}

/* By its id, else by its position in the list. */
static void describe(struct location *where, const cJSON *object, int number, const char *type)
{
    const cJSON *id = field_find(object, "id");
    if (cJSON_IsNumber(id))
        STR_FORMAT(where->what, "entity %.15g", id->valuedouble);
    else if (cJSON_IsString(id))
        STR_FORMAT(where->what, "entity %.40s", id->valuestring);
    else
        STR_FORMAT(where->what, "entity #%d", number);
    size_t size = strlen(where->what);
    if (type)
        str_format(where->what + size, sizeof where->what - size, " (%s)", type);
}

/* 8, "8" and "8.0" are one id. */
static void id_key(const char *id, char key[static NAME_BYTES])
{
    size_t digits = strspn(id, "-0123456789");
    bool is_whole = digits && id[digits] == '.' && !id[digits + 1 + strspn(id + digits + 1, "0")];
    str_format(key, NAME_BYTES, "%.*s", (int)(is_whole ? digits : strlen(id)), id);
}

static void skip_entity(struct plan_builder *builder, const cJSON *object)
{
    const cJSON *id = field_find(object, "id");
    char text[NAME_BYTES] = "";
    if (cJSON_IsNumber(id))
        STR_FORMAT(text, "%.15g", id->valuedouble);
    else if (cJSON_IsString(id))
        STR_COPY(text, id->valuestring);
    char key[NAME_BYTES];
    id_key(text, key);
    name_index_add(&builder->skipped_ids, key, 0);
}

static void read_entity(struct load_context *context, struct plan_builder *builder,
                        const struct location *file, cJSON *object, int number)
{
    const cJSON *type_name = field_find(object, "type");
    bool has_type = type_name && cJSON_IsString(type_name);
    const struct entity_type *type = has_type ? entity_type_named(type_name->valuestring) : NULL;
    struct location where = location_on_line(file, json_line(object));
    describe(&where, object, number, type ? type->name : NULL);
    if (type) {
        struct entity *entity = VEC_PUSH(&builder->entities);
        *entity = entity_blank(type, &where);
        entity_read_fields(context, object, entity);
        entity->may_roll = field_find(object, "depthBonus");
    } else if (has_type) {
        char shown[NAME_BYTES];
        STR_COPY(shown, type_name->valuestring);
        entity_report_unknown_type(context, &where, shown, NULL);
        skip_entity(builder, object);
    } else {
        REPORT_ERROR(&where, "an entity needs a \"type\", as in {\"type\": \"gold\", \"x\": 1, "
                             "\"y\": 2}; add one");
    }
}

bool entities_read(struct load_context *context, struct plan_builder *builder,
                   struct bundle_entry *file)
{
    struct location where = context_locate_file(context, file);
    cJSON *root = context_read_json(context, file, &where);
    if (!root)
        return false;
    size_t count = builder->entities.count + field_count(root);
    if (!cJSON_IsArray(root)) {
        REPORT_ERROR(&where, "this must be an array of entities: a list in [square brackets], with "
                             "nothing around it");
    } else if (count > LEVEL_ENTITIES_MAX) {
        REPORT_ERROR(&where, "the level has %zu entities, and the limit is %d; remove some", count,
                     LEVEL_ENTITIES_MAX);
    } else {
        int number = 0;
        FIELD_EACH(object, root)
        read_entity(context, builder, &where, object, ++number);
    }
    bool read = cJSON_IsArray(root) && count <= LEVEL_ENTITIES_MAX;
    cJSON_Delete(root);
    return read;
}

static void fill_chest(struct plan_builder *builder, const struct name_index *ids,
                       struct entity *chest)
{
    char key[NAME_BYTES];
    id_key(chest->item_id, key);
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
            id_key(entity->id, key);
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

void entities_place(struct load_context *context, struct plan_builder *builder)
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
