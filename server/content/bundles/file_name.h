/* What a file's name says about it, in any case. Bundling and loading must agree on these. */
#pragma once

#include <stdbool.h>

#define MANIFEST_FILE "campaign.json"
#define ENTITIES_FILE "entities.json"
#define VAULTS_FOLDER "vaults"
#define LAIRS_FOLDER "lairs"

bool file_name_ends(const char *name, const char *ending);
/* Whether it is a level in a folder without a campaign.json. */
bool file_name_is_level(const char *name);
/* A map in Tiled's JSON. These are a folder's levels only where it has no others, since those may
 * have been exported from them. */
bool file_name_is_tiled(const char *name);
/* Whether it might be one of Tiled's tilesets, in JSON. */
bool file_name_is_tileset(const char *name);
bool file_name_is_lair(const char *name);
/* A lair is a vault too. */
bool file_name_is_vault(const char *name);
/* For a map in some editor's own format, such as .xlsx or .tmx: what it is, and how to get a map
 * from it. Else null. */
const char *file_name_export_hint(const char *name);
/* Whether a name from a campaign.json stays inside the folder. */
bool file_name_is_inside(const char *name);

/* Without its folder. It points into `name`. */
const char *file_name_last_part(const char *name);
/* The caller frees these three. The first has neither folder nor extension. */
char *file_name_stem(const char *name);
char *file_name_of_entities(const char *map_name);
/* As it is in a bundle: with forward slashes, and without a leading "./". */
char *file_name_tidy(const char *name);
/* What the file `name` means by the path `relative`. The caller frees it. */
char *file_name_beside(const char *name, const char *relative);

/* The order of levels: by name, whatever the case. Takes pointers to names, for qsort(). */
int file_name_compare(const void *a, const void *b);
