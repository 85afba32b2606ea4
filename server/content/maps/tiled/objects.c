/* Layers of objects. An object's "x" and "y" are its anchor, about which it turns: the top left of
 * a shape, and the bottom left of a tile unless its tileset has another "objectalignment". */
#include "common/text/native/json_build.h"
#include "server/content/maps/tiled/tiled.h"

enum { QUARTER_DEGREES = 90, QUARTERS = 4, DEGREES_MAX = 3600 };

struct object {
    const struct json_node *node;
    struct location where;
    const struct tileset *tileset;     /* Null unless it is a tile. */
    const struct described_tile *tile; /* May be null even so. */
    struct point middle;
    struct point size;
};

/* From the anchor to the middle, in widths and heights. */
static struct point reach_of_anchor(const struct object *object)
{
    if (!object->tileset)
        return (struct point){0.5, 0.5};
    const char *alignment = tiled_text(object->tileset->node, "objectalignment");
    if (!*alignment || str_equal(alignment, "unspecified"))
        alignment = "bottomleft";
    return (struct point){
        ((strstr(alignment, "left") != NULL) - (strstr(alignment, "right") != NULL)) / 2.0,
        ((strstr(alignment, "top") != NULL) - (strstr(alignment, "bottom") != NULL)) / 2.0};
}

static bool measure(const struct tiled_layer *layer, struct object *object)
{
    static const char *const numbers[] = {"x", "y", "width", "height", "rotation", NULL};
    const struct json_node *node = object->node;
    if (!tiled_check_numbers(&object->where, node, numbers))
        return false;
    struct point size = {tiled_number(node, "width"), tiled_number(node, "height")};
    double degrees = size.x > 0 || size.y > 0 ? tiled_number(node, "rotation") : 0;
    int quarters =
        degrees > -DEGREES_MAX && degrees < DEGREES_MAX ? (int)degrees / QUARTER_DEGREES : 0;
    if (json_member(node, "polygon") || json_member(node, "polyline") ||
        degrees != quarters * QUARTER_DEGREES) {
        REPORT_ERROR(&object->where, "a polygon, a line or a slanted shape cannot be placed; use a "
                                     "point, a tile, or a level rectangle or ellipse");
        return false;
    }
    struct point reach = reach_of_anchor(object);
    reach = (struct point){reach.x * size.x, reach.y * size.y};
    for (int i = (quarters % QUARTERS + QUARTERS) % QUARTERS; i > 0; i--) {
        reach = (struct point){-reach.y, reach.x};
        size = (struct point){size.y, size.x};
    }
    object->size = size;
    object->middle = (struct point){layer->offset.x + tiled_number(node, "x") + reach.x,
                                    layer->offset.y + tiled_number(node, "y") + reach.y};
    return true;
}

/* By its class, else its tile's, else its name, else its layer. */
static int brush_of(struct tiled_map *map, const struct tiled_layer *layer,
                    const struct object *object)
{
    const char *name = tiled_text(object->node, "name");
    struct phrase phrase = {tiled_class(object->node), *name ? name : NULL, json_new_object()};
    tiled_add_properties(&object->where, object->node, NULL, phrase.fields);
    if (*name && object->tile && !field_find(phrase.fields, "name") &&
        entity_type_named(tiled_class(object->tile->node)))
        json_add_text(phrase.fields, "name", name, 0);
    const char *inherited =
        object->tile ? tiled_tile_phrase(&object->where, object->tile, phrase.fields) : "";
    if (!*phrase.text)
        phrase.text = inherited;
    if (!*phrase.text && phrase_is_known(map->context, name))
        phrase = (struct phrase){.text = name, .fields = phrase.fields};
    if (!*phrase.text)
        phrase.text = layer->phrase;
    int brush = BRUSH_NONE;
    if (*phrase.text)
        brush = tiled_add_brush(map, &object->where, phrase);
    else
        REPORT_WARNING(
            &object->where, "this has no class, so it is left out; %s",
            cure_suggest(phrase_suggest(map->context, name), "give it one, such as \"monster\"")
                .text);
    json_free(phrase.fields);
    return brush;
}

/* A large shape is one monster, but a whole pool, wall or trigger. */
static bool covers_an_area(const struct symbol *symbol)
{
    const struct entity_type *type = symbol->entity.type;
    return type ? type->role == ROLE_TERRAIN || type->kind == PLACE_TRIGGER ||
                      type->kind == PLACE_SPIKES
                : symbol->code != '@';
}

static bool covers(const struct tiled_map *map, const struct object *object, struct pos pos)
{
    double x = 2 * ((pos.x + 0.5) * map->cell.x - object->middle.x) / object->size.x;
    double y = 2 * ((pos.y + 0.5) * map->cell.y - object->middle.y) / object->size.y;
    if (json_is(json_member(object->node, "ellipse"), JSON_TRUE))
        return x * x + y * y <= 1;
    return x >= -1 && x < 1 && y >= -1 && y < 1;
}

/* Every cell whose middle it covers. */
static void fill(struct tiled_map *map, const struct object *object, int brush)
{
    struct point half = {object->size.x / 2, object->size.y / 2};
    struct pos low =
        tiled_cell_at(map, (struct point){object->middle.x - half.x, object->middle.y - half.y});
    struct pos high =
        tiled_cell_at(map, (struct point){object->middle.x + half.x, object->middle.y + half.y});
    for (int y = low.y; y <= high.y && tiled_afford(map, (size_t)(high.x - low.x) + 1); y++)
        for (int x = low.x; x <= high.x; x++)
            if (covers(map, object, (struct pos){x, y}))
                *VEC_PUSH(&map->strokes) = (struct stroke){{x, y}, brush};
}

static void place(struct tiled_map *map, const struct object *object, int brush)
{
    struct symbol *symbol = &map->brushes.at[brush].symbol;
    char id[WORD_BYTES];
    STR_FORMAT(id, "%.15g", tiled_number(object->node, "id"));
    if (symbol->entity.type && !symbol->entity.id)
        symbol->entity.id = context_keep(map->context, id);
    size_t before = map->strokes.count;
    if (covers_an_area(symbol) && object->size.x > 0 && object->size.y > 0)
        fill(map, object, brush);
    if (map->strokes.count == before)
        *VEC_PUSH(&map->strokes) = (struct stroke){tiled_cell_at(map, object->middle), brush};
}

static void read_object(struct tiled_map *map, const struct tiled_layer *layer,
                        const struct json_node *node)
{
    struct object object = {
        .node = node,
        .where = location_part(&layer->where, 0, "object %.15g", tiled_number(node, "id"))};
    object.where = location_repeating(&object.where, object.where.what);
    if (json_member(node, "template")) {
        REPORT_ERROR(&object.where, "templates are not read; in Tiled, select it and use Detach");
        return;
    }
    uint32_t gid = 0;
    if (tiled_gid(json_member(node, "gid"), &gid) && gid) {
        object.tileset = tiled_tileset_of(map, &object.where, gid);
        object.tile = tiled_find_tile(map, gid);
        if (!object.tileset)
            return;
    }
    int brush = brush_of(map, layer, &object);
    if (brush != BRUSH_NONE && measure(layer, &object))
        place(map, &object, brush);
}

/* Text without a class is the designer's own note. */
void tiled_read_objects(struct tiled_map *map, const struct tiled_layer *layer)
{
    JSON_EACH (node, json_member(layer->node, "objects"))
        if (!map->is_too_large && (!json_member(node, "text") || *tiled_class(node)))
            read_object(map, layer, node);
}
