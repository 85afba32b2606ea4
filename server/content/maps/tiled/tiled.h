/* A map in Tiled's JSON format (*.tmj), while it is being read. Its layers are gone through from
 * the bottom up, and each tile or object becomes strokes of a brush. They are painted only at the
 * end, since an infinite map has no size until then.
 *
 * The format is at https://doc.mapeditor.org/en/stable/reference/json-map-format/ */
#pragma once

#include "server/content/entities/builder.h"
#include "server/content/maps/phrase.h"
#include "server/content/maps/wall_ids.h"

/* In place of an index in `brushes`. */
enum {
    BRUSH_NONE = -1,
    BRUSH_UNREAD = -2, /* Of a tile that has yet to be used. */
    BRUSH_UNSAID = -3, /* Of one that does not say what it is. */
};

/* What one kind of tile, one layer or one object stands for. */
struct brush {
    struct symbol symbol;
    struct location where;
};

struct stroke {
    struct pos pos; /* In Tiled's cells, which may be negative. */
    int brush;
};

struct tileset {
    uint32_t first_gid;
    const struct json_node *node; /* Null where its file could not be read. */
    struct json_node *file;       /* Owned, where it is not embedded. */
    const char *source;
    bool is_reported;
};

/* A tile that its tileset says something about. */
struct described_tile {
    uint32_t gid;
    const struct json_node *node;
    int brush;
};

/* In Tiled's pixels. */
struct point {
    double x;
    double y;
};

struct tiled_map {
    struct load_context *context;
    struct plan_builder *builder;
    const struct map_options *options;
    struct wall_ids walls;
    struct point cell; /* The size of one. */
    VEC(struct tileset) tilesets;
    VEC(struct described_tile) tiles; /* In order of gid. */
    VEC(struct brush) brushes;
    VEC(struct stroke) strokes;
    int wall_brush;
    size_t cells_read;
    bool is_too_large;
};

struct tiled_layer {
    const struct json_node *node;
    struct location where;
    struct point offset; /* With those of the groups that it is in. */
    /* For its tiles and objects that have no meaning of their own. Else "" and BRUSH_NONE. */
    char phrase[NAME_BYTES];
    int brush;
};

/* values.c */

/* "" where there is none. */
const char *tiled_text(const struct json_node *object, const char *key);
double tiled_number(const struct json_node *object, const char *key);
/* False, after an error, if one of the keys, which end with null, has a value that tiled_number()
 * would take for 0 though it is no number. */
bool tiled_check_numbers(const struct location *where, const struct json_node *object,
                         const char *const *keys);
/* Tiled 1.9 writes "class" where every other release writes "type". */
const char *tiled_class(const struct json_node *object);
/* The text of the custom property of that name, or "". */
const char *tiled_property(const struct json_node *object, const char *name);
/* Adds its custom properties to `fields`, but for `except` and those that are there already. */
void tiled_add_properties(const struct location *where, const struct json_node *object,
                          const char *except, struct json_node *fields);
/* Without the bits that flip and turn it. False where it is no tile's number. */
bool tiled_gid(const struct json_node *number, uint32_t *gid);
uint32_t tiled_unflipped(uint32_t gid);
/* The cell that a point lies in. */
struct pos tiled_cell_at(const struct tiled_map *map, struct point point);

/* brushes.c */

/* Its index, or BRUSH_NONE after a report. */
int tiled_add_brush(struct tiled_map *map, const struct location *where, struct phrase phrase);
/* Ask before going through so many cells. False, after an error, once a map has had too many. */
bool tiled_afford(struct tiled_map *map, size_t cells);
/* Gives the builder its tiles and entities. A map of no size takes that of its strokes. */
void tiled_paint(struct tiled_map *map, struct size size);

/* tilesets.c */

void tiled_read_tilesets(struct tiled_map *map, const char *map_name, const struct json_node *list);
/* Null after an error. */
const struct tileset *tiled_tileset_of(struct tiled_map *map, const struct location *where,
                                       uint32_t gid);
/* Null where its tileset says nothing of it. */
struct described_tile *tiled_find_tile(const struct tiled_map *map, uint32_t gid);
/* Its class, else its "name" property, else "". Adds its other properties to `fields`, unless it
 * has neither. */
const char *tiled_tile_phrase(const struct location *where, const struct described_tile *tile,
                              struct json_node *fields);

/* tile_layers.c and objects.c */

void tiled_read_tiles(struct tiled_map *map, const struct tiled_layer *layer);
void tiled_read_objects(struct tiled_map *map, const struct tiled_layer *layer);
