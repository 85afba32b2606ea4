#include "server/content/entities/entity.h"

#include "common/base/str.h"
#include "server/content/entities/builder.h"
#include "server/content/reading/synonym.h"

const struct entity_type *entity_type_named(const char *name)
{
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (field_keys_match(name, entity_types[i].name))
            return &entity_types[i];
    return NULL;
}

void entity_report_unknown_type(const struct load_context *context, const struct location *where,
                                const char *name, const char *near)
{
    struct suggestion suggestion = {.typed = name};
    struct buf known = {0};
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        synonym_offer(&suggestion, entity_types[i].name);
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

void entity_read_fields(struct load_context *context, const struct json_node *object,
                        struct entity *entity)
{
    entity->faulty = !fields_read(context, &entity->where, object, entity->type->fields,
                                  UNKNOWN_FIELDS_WARN, entity);
}

/* By its id, else by its position in the list. */
static void describe(struct location *where, const struct json_node *object, int number,
                     const char *type)
{
    const struct json_node *id = field_find(object, "id");
    if (json_is(id, JSON_NUMBER))
        STR_FORMAT(where->what, "entity %.15g", json_number(id));
    else if (json_is(id, JSON_STRING))
        STR_FORMAT(where->what, "entity %.40s", json_text(id));
    else
        STR_FORMAT(where->what, "entity #%d", number);
    size_t size = strlen(where->what);
    if (type)
        str_format(where->what + size, sizeof where->what - size, " (%s)", type);
}

void entity_id_key(const char *id, char key[static NAME_BYTES])
{
    size_t digits = strspn(id, "-0123456789");
    bool is_whole = digits && id[digits] == '.' && !id[digits + 1 + strspn(id + digits + 1, "0")];
    str_format(key, NAME_BYTES, "%.*s", (int)(is_whole ? digits : strlen(id)), id);
}

static void skip_entity(struct plan_builder *builder, const struct json_node *object)
{
    const struct json_node *id = field_find(object, "id");
    char text[NAME_BYTES] = "";
    if (json_is(id, JSON_NUMBER))
        STR_FORMAT(text, "%.15g", json_number(id));
    else if (json_is(id, JSON_STRING))
        STR_COPY(text, json_text(id));
    char key[NAME_BYTES];
    entity_id_key(text, key);
    name_index_add(&builder->skipped_ids, key, 0);
}

static void read_entity(struct load_context *context, struct plan_builder *builder,
                        const struct location *file, const struct json_node *object, int number)
{
    const struct json_node *type_name = field_find(object, "type");
    bool has_type = type_name && json_is(type_name, JSON_STRING);
    const struct entity_type *type = has_type ? entity_type_named(json_text(type_name)) : NULL;
    struct location where = location_on_line(file, json_line(object));
    describe(&where, object, number, type ? type->name : NULL);
    if (type) {
        struct entity *entity = VEC_PUSH(&builder->entities);
        *entity = entity_blank(type, &where);
        entity_read_fields(context, object, entity);
        entity->may_roll = field_find(object, "depthBonus");
    } else if (has_type) {
        char shown[NAME_BYTES];
        STR_COPY(shown, json_text(type_name));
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
    struct json_node *root = context_read_json(context, file, &where);
    if (!root)
        return false;
    size_t count = builder->entities.count + field_count(root);
    if (!json_is(root, JSON_ARRAY)) {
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
    bool read = json_is(root, JSON_ARRAY) && count <= LEVEL_ENTITIES_MAX;
    json_free(root);
    return read;
}
