/* The small parts of Tiled's format. */
#include "common/text/json_field.h"
#include "common/text/native/json_build.h"
#include "server/content/maps/tiled/tiled.h"

/* Far past any map, and far short of overflow. */
enum { COORDINATE_MAX = 1000000 };
enum { PROPERTIES_MAX = 32 };

const char *tiled_text(const struct json_node *object, const char *key)
{
    const char *text = json_text(json_member(object, key));
    return text ? text : "";
}

double tiled_number(const struct json_node *object, const char *key)
{
    const struct json_node *value = json_member(object, key);
    int64_t whole = 0;
    return json_to_int64(value, JSON_LENIENT, &whole) ? (double)whole : json_number(value);
}

bool tiled_check_numbers(const struct location *where, const struct json_node *object,
                         const char *const *keys)
{
    for (; *keys; keys++) {
        const struct json_node *value = json_member(object, *keys);
        if (value && !json_is(value, JSON_NUMBER) &&
            !json_to_int64(value, JSON_LENIENT, &(int64_t){0})) {
            REPORT_ERROR(where, "\"%s\" must be a number, without quotes", *keys);
            return false;
        }
    }
    return true;
}

const char *tiled_class(const struct json_node *object)
{
    return *tiled_text(object, "class") ? tiled_text(object, "class") : tiled_text(object, "type");
}

const char *tiled_property(const struct json_node *object, const char *name)
{
    JSON_EACH (property, json_member(object, "properties"))
        if (field_keys_match(tiled_text(property, "name"), name))
            return tiled_text(property, "value");
    return "";
}

/* Fields are read leniently, so text will do for every sort of value. */
static void add_property(const struct location *where, const struct json_node *property,
                         struct json_node *fields)
{
    const char *name = tiled_text(property, "name");
    const struct json_node *value = json_member(property, "value");
    char text[WORD_BYTES];
    if (json_is_bool(value))
        STR_COPY(text, json_is(value, JSON_TRUE) ? "true" : "false");
    else
        STR_FORMAT(text, "%.15g", json_number(value));
    if (json_is(value, JSON_STRING))
        json_add_text(fields, name, json_text(value), 0);
    else if (json_is_bool(value) || json_is(value, JSON_NUMBER))
        json_add_text(fields, name, text, 0);
    else
        REPORT_ERROR(where, "the property \"%.40s\" must be a string, a number or a bool", name);
}

void tiled_add_properties(const struct location *where, const struct json_node *object,
                          const char *except, struct json_node *fields)
{
    const struct json_node *properties = json_member(object, "properties");
    if (json_is(properties, JSON_OBJECT) || json_count(properties) > PROPERTIES_MAX) {
        REPORT_ERROR(where,
                     "properties must be a list of at most %d, as Tiled 1.2 and later save them",
                     PROPERTIES_MAX);
        return;
    }
    JSON_EACH (property, properties) {
        const char *name = tiled_text(property, "name");
        if (!field_find(fields, name) && !(except && field_keys_match(name, except)))
            add_property(where, property, fields);
    }
}

uint32_t tiled_unflipped(uint32_t gid)
{
    return gid & TILE_ID_MASK;
}

bool tiled_gid(const struct json_node *number, uint32_t *gid)
{
    int64_t value = 0;
    if (!json_to_int64(number, JSON_LENIENT, &value) || value < 0 || value > UINT32_MAX)
        return false;
    *gid = tiled_unflipped((uint32_t)value);
    return true;
}

static int round_down(double value)
{
    if (!(value > -COORDINATE_MAX && value < COORDINATE_MAX))
        return value < 0 ? -COORDINATE_MAX : COORDINATE_MAX;
    return (int)value - (value < (int)value);
}

struct pos tiled_cell_at(const struct tiled_map *map, struct point point)
{
    return (struct pos){round_down(point.x / map->cell.x), round_down(point.y / map->cell.y)};
}
