/* The state of one load: the bundle's files, the campaign so far, and its names. Loading goes on
 * after an error, so that one run finds them all. */
#pragma once

#include "common/text/json.h"
#include "common/text/name_index.h"
#include "server/content/bundles/bundle.h"
#include "server/content/bundles/report.h"
#include "server/sim/definitions/campaign.h"

/* The "version" of the files that this release reads. */
enum { CONTENT_FILE_VERSION = 1 };

/* A campaign, and the strings and small lists that it points to. Definitions share these freely,
 * since they are all freed together. */
struct owned_campaign {
    struct campaign campaign;
    VEC(void *) blocks;
};

struct load_context {
    struct campaign *campaign; /* Within an owned_campaign. */
    struct content_report *report;
    int bundle_version;
    bundle_entries files;
    struct map_options options;

    /* To indexes in the campaign. */
    struct name_index monsters;
    struct name_index items;
    struct name_index traps;
    struct name_index materials;
    struct name_index tickets;
    struct name_index cuts;
    struct name_index furnishings;
    struct name_index departments;
    struct name_index kits;
    struct name_index courses;
    struct name_index vaults;
    struct name_index levels;
    struct name_index names;     /* Into its texts. */
    struct name_index flags;     /* Likewise: those that some rule sets. */
    struct name_index keepsakes; /* Items that only a level or a rule names. */
    struct name_index variants;  /* Monsters that entities make, by name and numbers. */

    int hook_count;
    bool has_lost_entities;              /* On any level: see builder.h. */
    struct behaviour *hunter_behaviours; /* Once needed. All plain hunters share them. */

    /* These two keep the work in line with the size of the files. */
    size_t bytes_read;
    size_t names_compared;
};

/* Begins an empty campaign, for content_free(), even where the bundle cannot be opened. */
bool context_open(struct load_context *context, const void *bundle, size_t size,
                  struct content_report *report);

/* Zeroed memory, and a copy of `text`, that last as long as the campaign. */
__attribute__((returns_nonnull)) void *context_alloc(struct load_context *context, size_t count,
                                                     size_t size);
__attribute__((returns_nonnull)) char *context_keep(struct load_context *context, const char *text);

/* Gives an empty VEC fixed room that the campaign owns. Push no more than `room` onto it. */
#define CONTEXT_RESERVE(context, vec, room)                                                        \
    ((vec)->count = 0, (vec)->capacity = (room),                                                   \
     (vec)->at = context_alloc((context), (vec)->capacity, sizeof *(vec)->at))

/* These two take what the context keeps already, and give TEXT_NONE for null or "". */
text_id context_add_name(struct load_context *context, char *name);
text_id context_add_text(struct load_context *context, char *text);

/* A name in `index` that is near `typed`, or null. */
const char *context_suggest(struct load_context *context, const struct name_index *index,
                            const char *typed);
/* The value of `name`. Else DEF_NONE, after an error that says there is no such `noun`. */
int context_resolve(struct load_context *context, const struct location *where,
                    const struct name_index *index, const char *noun, const char *name);

/* The file as people know it: "cellar/entities.json". */
struct location context_locate_file(struct load_context *context, const struct bundle_entry *file);
/* These two mark the file as used, and report a failure. The caller frees the result. */
bool context_read_text(struct load_context *context, struct bundle_entry *file,
                       const struct location *where, struct buf *text);
struct json_node *context_read_json(struct load_context *context, struct bundle_entry *file,
                                    const struct location *where);

/* Frees all but the campaign and the report. */
void context_free(struct load_context *context);
