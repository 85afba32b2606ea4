/* A map's tilesets, embedded or in files of their own. A tile's gid is its id within its tileset,
 * plus that tileset's "firstgid". */
#include "server/content/bundles/file_name.h"
#include "server/content/maps/tiled/tiled.h"

enum { TILESETS_MAX = 64 };

static void open_file(struct tiled_map *map, const char *map_name, struct tileset *tileset)
{
    char *name = file_name_beside(map_name, tileset->source);
    struct bundle_entry *file = file_name_is_tileset(name)
                                    ? bundle_find(&map->context->files, BUNDLE_CAMPAIGN, name)
                                    : NULL;
    free(name);
    tileset->node = NULL;
    if (!file)
        return;
    struct location where = context_locate_file(map->context, file);
    tileset->node = tileset->file = context_read_json(map->context, file, &where);
    tileset->is_reported = !tileset->file;
}

static void list_tiles(struct tiled_map *map, const struct tileset *tileset)
{
    const struct json_node *tiles = json_member(tileset->node, "tiles");
    if (json_is(tiles, JSON_OBJECT) || json_member(tileset->node, "tileproperties")) {
        REPORT_ERROR(&map->builder->where,
                     "the tileset \"%.40s\" is in an old format; save it with Tiled 1.2 or later",
                     tiled_text(tileset->node, "name"));
        return;
    }
    JSON_EACH (tile, tiles) {
        uint32_t id = 0;
        if (tiled_gid(json_member(tile, "id"), &id))
            *VEC_PUSH(&map->tiles) =
                (struct described_tile){tileset->first_gid + id, tile, BRUSH_UNREAD};
    }
}

static int compare_tiles(const void *a, const void *b)
{
    uint32_t first = ((const struct described_tile *)a)->gid;
    uint32_t second = ((const struct described_tile *)b)->gid;
    return (first > second) - (first < second);
}

/* Which of two entries for one gid counted would be up to qsort(). */
static void sort_tiles(struct tiled_map *map)
{
    if (map->tiles.count)
        qsort(map->tiles.at, map->tiles.count, sizeof *map->tiles.at, compare_tiles);
    for (size_t i = 1; i < map->tiles.count; i++) {
        if (map->tiles.at[i].gid == map->tiles.at[i - 1].gid) {
            REPORT_ERROR(&map->builder->where,
                         "two tiles have the number %u; open the map in Tiled, and save it again",
                         map->tiles.at[i].gid);
            return;
        }
    }
}

void tiled_read_tilesets(struct tiled_map *map, const char *map_name, const struct json_node *list)
{
    if (json_count(list) > TILESETS_MAX) {
        REPORT_ERROR(&map->builder->where, "the limit for a map is %d tilesets; remove some",
                     TILESETS_MAX);
        map->is_too_large = true;
        return;
    }
    JSON_EACH (node, list) {
        struct tileset *tileset = VEC_PUSH(&map->tilesets);
        *tileset =
            (struct tileset){.first_gid = 1, .node = node, .source = tiled_text(node, "source")};
        tiled_gid(json_member(node, "firstgid"), &tileset->first_gid);
        if (*tileset->source)
            open_file(map, map_name, tileset);
        list_tiles(map, tileset);
    }
    sort_tiles(map);
}

/* A tileset that cannot be read does no harm until one of its tiles is used. */
static void report_unread(const struct tiled_map *map, struct tileset *tileset)
{
    if (tileset->is_reported)
        return;
    tileset->is_reported = true;
    REPORT_ERROR(&map->builder->where,
                 "the tileset \"%.80s\" is %s; in Tiled, use Embed Tileset, or keep it in the "
                 "campaign's folder as JSON (.tsj)",
                 tileset->source,
                 file_name_is_tileset(tileset->source) ? "not in the campaign's folder"
                                                       : "not JSON, so it cannot be read");
}

const struct tileset *tiled_tileset_of(struct tiled_map *map, const struct location *where,
                                       uint32_t gid)
{
    struct tileset *found = NULL;
    VEC_EACH (struct tileset, tileset, &map->tilesets)
        if (tileset->first_gid <= gid && (!found || tileset->first_gid > found->first_gid))
            found = tileset;
    if (!found) {
        struct location repeating = location_repeating(where, "tileset");
        REPORT_ERROR(&repeating, "tile %u is in no tileset; add its tileset to the map", gid);
    } else if (!found->node) {
        report_unread(map, found);
    }
    return found && found->node ? found : NULL;
}

struct described_tile *tiled_find_tile(const struct tiled_map *map, uint32_t gid)
{
    return map->tiles.count ? bsearch(&(struct described_tile){.gid = gid}, map->tiles.at,
                                      map->tiles.count, sizeof *map->tiles.at, compare_tiles)
                            : NULL;
}

const char *tiled_tile_phrase(const struct location *where, const struct described_tile *tile,
                              struct json_node *fields)
{
    bool has_class = *tiled_class(tile->node);
    const char *phrase = has_class ? tiled_class(tile->node) : tiled_property(tile->node, "name");
    if (*phrase)
        tiled_add_properties(where, tile->node, has_class ? NULL : "name", fields);
    return phrase;
}
