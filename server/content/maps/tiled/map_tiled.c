/* A Tiled map as a whole: what sort it is, and its layers in their groups. */
#include "common/base/mem.h"
#include "server/content/maps/map.h"
#include "server/content/maps/tiled/tiled.h"

/* What layers are often called, besides the names of what is on them. */
static const struct {
    const char *name;
    const char *phrase;
} usual_layers[] = {{"collision", "wall"}, {"ground", "floor"}, {"background", "floor"}};

/* By its class, else its name, either of which may be a plural. Leaves "" where neither says. */
static void find_phrase(const struct load_context *context, struct tiled_layer *layer)
{
    const char *const names[] = {tiled_text(layer->node, "class"), tiled_text(layer->node, "name")};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        size_t size = STR_COPY(layer->phrase, names[i / 2]) ? strlen(layer->phrase) : 0;
        if (i % 2 && size && strchr("sS", layer->phrase[size - 1]))
            layer->phrase[--size] = '\0';
        for (size_t u = 0; u < COUNT_OF(usual_layers); u++)
            if (field_keys_match(layer->phrase, usual_layers[u].name))
                STR_COPY(layer->phrase, usual_layers[u].phrase);
        if (size > 1 && phrase_is_plain(context, layer->phrase))
            return;
    }
    *layer->phrase = '\0';
}

/* Hidden layers count, since one for collisions is usually kept so. Pictures do not. */
/* NOLINTNEXTLINE(misc-no-recursion): groups nest, as deep as JSON_FILE_DEPTH_MAX lets them. */
static void read_layers(struct tiled_map *map, const struct json_node *parent, struct point offset)
{
    JSON_EACH (node, json_member(parent, "layers")) {
        struct tiled_layer layer = {
            .node = node,
            .where =
                location_part(&map->builder->where, 0, "layer \"%.40s\"", tiled_text(node, "name")),
            .offset = {offset.x + tiled_number(node, "offsetx"),
                       offset.y + tiled_number(node, "offsety")},
            .brush = BRUSH_NONE};
        const char *type = tiled_text(node, "type");
        tiled_check_numbers(&layer.where, node, (const char *const[]){"offsetx", "offsety", NULL});
        find_phrase(map->context, &layer);
        if (str_equal(type, "group")) {
            read_layers(map, node, layer.offset);
        } else if (str_equal(type, "objectgroup")) {
            tiled_read_objects(map, &layer);
        } else if (str_equal(type, "tilelayer")) {
            if (*layer.phrase)
                layer.brush =
                    tiled_add_brush(map, &layer.where, (struct phrase){.text = layer.phrase});
            tiled_read_tiles(map, &layer);
        } else if (!str_equal(type, "imagelayer")) {
            REPORT_ERROR(&layer.where, "a layer of the type \"%.20s\" cannot be read; remove it",
                         type);
        }
    }
}

static bool read_grid(struct tiled_map *map, const struct json_node *root, struct size *size)
{
    const struct location *where = &map->builder->where;
    const char *orientation = tiled_text(root, "orientation");
    map->cell = (struct point){tiled_number(root, "tilewidth"), tiled_number(root, "tileheight")};
    uint32_t width = 0;
    uint32_t height = 0;
    bool has_size = json_is(json_member(root, "infinite"), JSON_TRUE) ||
                    (tiled_gid(json_member(root, "width"), &width) &&
                     tiled_gid(json_member(root, "height"), &height) && width && height);
    *size = (struct size){(int)width, (int)height};
    if (!json_is(json_member(root, "layers"), JSON_ARRAY) || !has_size || map->cell.x < 1 ||
        map->cell.y < 1)
        REPORT_ERROR(where, "a Tiled map has \"layers\", \"width\", \"height\", \"tilewidth\" and "
                            "\"tileheight\"; in Tiled, save the map as JSON (.tmj)");
    else if (*orientation && !str_equal(orientation, "orthogonal"))
        REPORT_ERROR(where,
                     "this map is %.20s; in Tiled's Map Properties, set Orientation to Orthogonal",
                     orientation);
    else
        return true;
    return false;
}

void map_tiled_read(struct load_context *context, struct plan_builder *builder,
                    struct bundle_entry *file, const struct map_options *options)
{
    struct tiled_map map = {.context = context, .builder = builder, .options = options};
    struct json_node *root = context_read_json(context, file, &builder->where);
    size_t error_count = context->report->errors_found;
    struct size size;
    if (root && read_grid(&map, root, &size) &&
        (!options->walls || wall_ids_parse(&map.walls, options->walls, &builder->where))) {
        map.wall_brush = tiled_add_brush(&map, &builder->where, (struct phrase){.text = "wall"});
        tiled_read_tilesets(&map, bundle_name_in(file, BUNDLE_CAMPAIGN),
                            json_member(root, "tilesets"));
        read_layers(&map, root, (struct point){0, 0});
        /* With a layer or a tileset missing, the rest would only raise false alarms. */
        if (context->report->errors_found == error_count)
            tiled_paint(&map, size);
    }
    VEC_EACH (struct tileset, tileset, &map.tilesets)
        json_free(tileset->file);
    VEC_FREE(&map.tilesets);
    VEC_FREE(&map.tiles);
    VEC_FREE(&map.brushes);
    VEC_FREE(&map.strokes);
    json_free(root);
}
