#include "server/content/entities/entity.h"

#include "common/base/str.h"
#include "common/text/suggest.h"
#include "server/content/entities/plan_builder.h"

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

void entity_report_unknown_type(const struct loader *loader, const struct site *site,
                                const char *name, const char *near)
{
    struct suggestion suggestion = {.typed = name};
    struct buf known = {0};
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        suggest_offer(&suggestion, entity_types[i].name);
        buf_format(&known, "%s%s", i ? ", " : "use one of ", entity_types[i].name);
    }
    bool skip = loader->options.skip_unknown;
    site_report(site, !skip, "unknown type \"%s\"%s; %s", name, skip ? " is skipped" : "",
                cure_suggest(suggestion.best ? suggestion.best : near, buf_text(&known)).text);
    buf_free(&known);
}

struct entity entity_blank(const struct entity_type *type, const struct site *site)
{
    return (struct entity){
        .type = type,
        .site = *site,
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

void entity_read_fields(struct loader *loader, cJSON *object, struct entity *entity)
{
    entity->faulty = !fields_read(loader, &entity->site, object, entity->type->fields,
                                  UNKNOWN_FIELDS_WARN, entity);
}

/* By its id, else by its position in the list. */
static void describe(struct site *site, const cJSON *object, int number, const char *type)
{
    const cJSON *id = field_find(object, "id");
    if (cJSON_IsNumber(id))
        STR_FORMAT(site->what, "entity %.15g", id->valuedouble);
    else if (cJSON_IsString(id))
        STR_FORMAT(site->what, "entity %.40s", id->valuestring);
    else
        STR_FORMAT(site->what, "entity #%d", number);
    size_t size = strlen(site->what);
    if (type)
        str_format(site->what + size, sizeof site->what - size, " (%s)", type);
}

/* 8, "8" and "8.0" are one id. */
static void id_key(const char *id, char key[static NAME_BYTES])
{
    size_t digits = strspn(id, "-0123456789");
    bool is_whole = digits && id[digits] == '.' && !id[digits + 1 + strspn(id + digits + 1, "0")];
    str_format(key, NAME_BYTES, "%.*s", (int)(is_whole ? digits : strlen(id)), id);
}

static void skip_entity(struct draft *draft, const cJSON *object)
{
    const cJSON *id = field_find(object, "id");
    char text[NAME_BYTES] = "";
    if (cJSON_IsNumber(id))
        STR_FORMAT(text, "%.15g", id->valuedouble);
    else if (cJSON_IsString(id))
        STR_COPY(text, id->valuestring);
    char key[NAME_BYTES];
    id_key(text, key);
    name_index_add(&draft->skipped_ids, key, 0);
}

static void read_entity(struct loader *loader, struct draft *draft, const struct site *file,
                        cJSON *object, int number)
{
    const cJSON *type_name = field_find(object, "type");
    bool has_type = type_name && cJSON_IsString(type_name);
    const struct entity_type *type = has_type ? entity_type_named(type_name->valuestring) : NULL;
    struct site site = site_on_line(file, json_line(object));
    describe(&site, object, number, type ? type->name : NULL);
    if (type) {
        struct entity *entity = VEC_PUSH(&draft->entities);
        *entity = entity_blank(type, &site);
        entity_read_fields(loader, object, entity);
        entity->may_roll = field_find(object, "depthBonus");
    } else if (has_type) {
        char shown[NAME_BYTES];
        STR_COPY(shown, type_name->valuestring);
        entity_report_unknown_type(loader, &site, shown, NULL);
        skip_entity(draft, object);
    } else {
        SITE_ERROR(&site, "an entity needs a \"type\", as in {\"type\": \"gold\", \"x\": 1, "
                          "\"y\": 2}; add one");
    }
}

bool entities_read(struct loader *loader, struct draft *draft, struct bundle_entry *file)
{
    struct site site = loader_site(loader, file);
    cJSON *root = loader_read_json(loader, file, &site);
    if (!root)
        return false;
    size_t count = draft->entities.count + field_count(root);
    if (!cJSON_IsArray(root)) {
        SITE_ERROR(&site, "this must be an array of entities: a list in [square brackets], with "
                          "nothing around it");
    } else if (count > LEVEL_ENTITIES_MAX) {
        SITE_ERROR(&site, "the level has %zu entities, and the limit is %d; remove some", count,
                   LEVEL_ENTITIES_MAX);
    } else {
        int number = 0;
        FIELD_EACH(object, root)
        read_entity(loader, draft, &site, object, ++number);
    }
    bool read = cJSON_IsArray(root) && count <= LEVEL_ENTITIES_MAX;
    cJSON_Delete(root);
    return read;
}

static void fill_chest(struct draft *draft, const struct name_index *ids, struct entity *chest)
{
    char key[NAME_BYTES];
    id_key(chest->item_id, key);
    const struct name_entry *entry = name_index_find(ids, key);
    if (!entry && name_index_find(&draft->skipped_ids, key)) {
        SITE_WARNING(&chest->site,
                     "itemId %s is of an unknown type, so this chest is empty; make it an item",
                     key);
        return;
    }
    if (!entry) {
        SITE_ERROR(&chest->site, "itemId %s matches no entity; give an item that \"id\"", key);
        return;
    }
    struct entity *item = &draft->entities.at[entry->value];
    if (entry->repeated)
        SITE_ERROR(&chest->site, "itemId %s matches more than one entity; make their ids differ",
                   key);
    else if (!entity_is(item, "item"))
        SITE_ERROR(&chest->site, "itemId %s is a %s, and a chest holds only an item", key,
                   item->type->name);
    else if (item->in_chest)
        SITE_WARNING(&chest->site, "itemId %s is in another chest too, so each holds a copy", key);
    if (entity_is(item, "item")) {
        item->in_chest = true;
        chest->item_entity = entry->value;
    }
}

static void resolve_references(struct draft *draft)
{
    struct name_index ids = {0};
    for (int i = 0; i < (int)draft->entities.count; i++) {
        const struct entity *entity = &draft->entities.at[i];
        char key[NAME_BYTES];
        if (entity->id) {
            id_key(entity->id, key);
            name_index_add(&ids, key, i);
        }
        if (entity->name)
            name_index_add(&draft->named, entity->name, i);
        if (entity->name && entity->type->role == ROLE_TERRAIN && !entity_is(entity, "stairs"))
            name_index_add(&draft->gates, entity->name, i);
    }
    VEC_EACH (struct entity, entity, &draft->entities)
        if (entity->item_id)
            fill_chest(draft, &ids, entity);
    name_index_free(&ids);
}

static bool check_position(const struct draft *draft, const struct entity *entity)
{
    struct pos pos = entity->pos;
    struct size size = draft->plan.size;
    if (pos.x == ENTITY_UNSET || pos.y == ENTITY_UNSET)
        SITE_ERROR(&entity->site, "\"%s\" is missing; add it%s", pos.x == ENTITY_UNSET ? "x" : "y",
                   entity_is(entity, "item") ? ", or put the item in a chest" : "");
    else if (pos.x == ENTITY_NOT_WHOLE || pos.y == ENTITY_NOT_WHOLE)
        SITE_ERROR(&entity->site, "\"%s\" must be a whole number of cells, counted from 0",
                   pos.x == ENTITY_NOT_WHOLE ? "x" : "y");
    else if (draft->plan.tiles && !size_holds(size, pos))
        SITE_WARNING(
            &entity->site,
            "x %d, y %d is outside the map, so this is left out; x runs from 0 to %d, and y "
            "from 0 to %d",
            pos.x, pos.y, size.width - 1, size.height - 1);
    return draft->plan.tiles && size_holds(size, pos);
}

void entities_place(struct loader *loader, struct draft *draft)
{
    resolve_references(draft);
    VEC_EACH (struct entity, entity, &draft->entities) {
        if (entity->faulty || entity->in_chest)
            continue;
        entity->on_map = check_position(draft, entity);
        struct placement placement = {
            .kind = entity->type->kind,
            .pos = entity->pos,
            .def = DEF_NONE,
            .depth_bonus = entity->depth_bonus,
            .name = loader_name(loader, entity->name),
        };
        struct placing placing = {loader, draft, entity, &placement};
        if (entity->type->place(&placing) && entity->on_map)
            *VEC_PUSH(&draft->plan.placements) = placement;
        entity->def = placement.def;
    }
}
