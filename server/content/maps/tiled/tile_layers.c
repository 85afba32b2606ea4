/* Layers of tiles. Their gids are a list of numbers, or base 64 of 32-bit little-endian ones, which
 * may be compressed. An infinite map has them in chunks. */
#include "common/text/base64.h"
#include "common/text/native/inflate.h"
#include "common/text/native/json_build.h"
#include "server/content/maps/tiled/tiled.h"

enum { GID_BYTES = 4 };

typedef VEC(uint32_t) gid_list;

static void unpack(const char *text, const char *compression, size_t count, gid_list *gids)
{
    struct buf decoded = {0};
    struct buf inflated = {0};
    base64_decode(text, &decoded);
    if (*compression)
        (str_equal(compression, "gzip") ? inflate_gzip : inflate_bytes)(&decoded, count * GID_BYTES,
                                                                        &inflated);
    const struct buf *bytes = *compression ? &inflated : &decoded;
    for (size_t at = 0; bytes->size == count * GID_BYTES && at < bytes->size; at += GID_BYTES) {
        uint32_t gid = 0;
        for (size_t i = 0; i < GID_BYTES; i++)
            gid |= (uint32_t)(uint8_t)bytes->bytes[at + i] << 8 * i;
        *VEC_PUSH(gids) = tiled_unflipped(gid);
    }
    buf_free(&decoded);
    buf_free(&inflated);
}

/* Returns whether there are just so many. */
static bool read_gids(const struct tiled_layer *layer, const struct json_node *data, size_t count,
                      gid_list *gids)
{
    if (json_is(data, JSON_STRING))
        unpack(json_text(data), tiled_text(layer->node, "compression"), count, gids);
    JSON_EACH (number, data)
        if (!tiled_gid(number, VEC_PUSH(gids)))
            return false;
    return gids->count == count;
}

static int own_brush(struct tiled_map *map, const struct tileset *tileset, uint32_t gid)
{
    struct described_tile *tile = tiled_find_tile(map, gid);
    if (!tile || tile->brush != BRUSH_UNREAD)
        return tile ? tile->brush : BRUSH_UNSAID;
    struct location where =
        location_part(&map->builder->where, 0, "tile %u of \"%.40s\"", gid - tileset->first_gid,
                      tiled_text(tileset->node, "name"));
    where = location_repeating(&where, where.what);
    struct phrase phrase = {.fields = json_new_object()};
    phrase.text = tiled_tile_phrase(&where, tile, phrase.fields);
    tile->brush = *phrase.text ? tiled_add_brush(map, &where, phrase) : BRUSH_UNSAID;
    json_free(phrase.fields);
    return tile->brush;
}

static int brush_of(struct tiled_map *map, const struct tiled_layer *layer, uint32_t gid)
{
    const struct tileset *tileset = tiled_tileset_of(map, &layer->where, gid);
    int brush = tileset ? own_brush(map, tileset, gid) : BRUSH_NONE;
    if (brush != BRUSH_UNSAID)
        return brush;
    if (wall_ids_hold(&map->walls, gid - tileset->first_gid))
        return map->wall_brush;
    if (layer->brush == BRUSH_NONE && !map->options->walls) {
        struct location where = location_repeating(&layer->where, layer->where.what);
        REPORT_WARNING(&where,
                       "tile %u has no class, so it changes nothing; give it one such as \"wall\", "
                       "name its layer \"walls\" or \"floor\", or use --walls",
                       gid - tileset->first_gid);
    }
    return layer->brush;
}

/* A whole layer, or one chunk of it. */
static bool read_block(struct tiled_map *map, const struct tiled_layer *layer,
                       const struct json_node *block)
{
    uint32_t width = 0;
    uint32_t height = 0;
    bool is_whole = tiled_gid(json_member(block, "width"), &width) &&
                    tiled_gid(json_member(block, "height"), &height);
    uint64_t count = (uint64_t)width * height;
    if (!tiled_afford(map, count < INT_MAX ? (size_t)count : INT_MAX))
        return false;
    gid_list gids = {0};
    is_whole = is_whole && read_gids(layer, json_member(block, "data"), (size_t)count, &gids);
    if (!is_whole)
        REPORT_ERROR(&layer->where,
                     "its \"data\" does not hold %u by %u tiles; save the map again in Tiled",
                     width, height);
    struct pos corner = tiled_cell_at(
        map, (struct point){layer->offset.x + (tiled_number(block, "x") + 0.5) * map->cell.x,
                            layer->offset.y + (tiled_number(block, "y") + 0.5) * map->cell.y});
    for (size_t i = 0; is_whole && i < gids.count; i++)
        if (gids.at[i])
            *VEC_PUSH(&map->strokes) =
                (struct stroke){{corner.x + (int)(i % width), corner.y + (int)(i / width)},
                                brush_of(map, layer, gids.at[i])};
    VEC_FREE(&gids);
    return is_whole;
}

void tiled_read_tiles(struct tiled_map *map, const struct tiled_layer *layer)
{
    const char *compression = tiled_text(layer->node, "compression");
    const struct json_node *chunks = json_member(layer->node, "chunks");
    if (*compression && !str_equal(compression, "zlib") && !str_equal(compression, "gzip"))
        REPORT_ERROR(&layer->where,
                     "%.20s compression cannot be read; in Tiled's Map Properties, set Tile Layer "
                     "Format to CSV",
                     compression);
    else if (!chunks)
        read_block(map, layer, layer->node);
    else
        JSON_EACH (chunk, chunks)
            if (!read_block(map, layer, chunk))
                return;
}
