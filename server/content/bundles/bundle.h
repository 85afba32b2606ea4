/* The bytes of a bundle: "MSCB", a version byte, and then entries. An entry is the sizes of its
 * name and of its bytes (32 bits each, little-endian), the name with its NUL, and the bytes.
 *
 * Files are named by layer: "stock/monsters.json", "campaign/cellar.csv", "mod/items.json". The
 * other entries are settings, as text. */
#pragma once

#include <stdbool.h>

#include "common/base/buf.h"
#include "common/base/vec.h"

#define BUNDLE_STOCK "stock/"
#define BUNDLE_CAMPAIGN "campaign/"
#define BUNDLE_MOD "mod/"

#define BUNDLE_ID "id"
#define BUNDLE_ONLY_MAP "onlyMap" /* Its name, where the campaign is a map and not a folder. */
#define BUNDLE_WIDTH "width"
#define BUNDLE_WALLS "walls"
#define BUNDLE_SKIP_UNKNOWN "skipUnknown"

/* A stored bundle must always load as the same campaign. Raise this with any change to what files
 * mean, or to what the stock files must hold, and keep the old meaning for older bundles.
 *   2  Tiled's named tiles and its own maps; phrases in a sheet; a legend's line for the space. */
enum { BUNDLE_VERSION = 2 };

enum { BUNDLE_BYTES_MAX = 64 << 20, BUNDLE_ENTRIES_MAX = 4096 };

/* MAP OPTIONS on the command line. Zeroed, none is given. */
struct map_options {
    int width;
    const char *walls; /* As typed: "3,17-20". */
    bool skip_unknown;
};

struct bundle_entry {
    const char *name; /* These two point into the bundle's bytes. */
    const char *bytes;
    size_t size;
    bool used; /* For loading to mark. */
};

typedef VEC(struct bundle_entry) bundle_entries;

/* Every bundle begins with the stock definitions. */
void bundle_begin(struct buf *bundle);
/* Its id and its files. */
void bundle_add_stock_campaign(struct buf *bundle, const char *id);
void bundle_add(struct buf *bundle, const char *layer, const char *name, const void *bytes,
                size_t size);
void bundle_add_setting(struct buf *bundle, const char *name, const char *text);
void bundle_add_options(struct buf *bundle, const struct map_options *options);

/* False where the bytes are damaged or of a later version. The caller frees `entries` either way.
 */
bool bundle_open(const void *bytes, size_t size, int *version, bundle_entries *entries);

/* The entry's name within `layer`, or null where it is in another. */
const char *bundle_name_in(const struct bundle_entry *entry, const char *layer);
/* By its exact name, else in any case, else null. */
struct bundle_entry *bundle_find(const bundle_entries *entries, const char *layer,
                                 const char *name);
/* Null where it is not set. */
const char *bundle_setting(const bundle_entries *entries, const char *name);

/* Whether the stock has a file of that name, such as "monsters.json", for others to add to. */
bool bundle_is_definition_file(const char *name);
