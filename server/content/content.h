/* Files to a campaign, in two steps. Packing copies every byte that a campaign depends on (its own
 * files, the stock definitions, any mod, the map options) into one versioned bundle. Loading turns
 * a bundle into a campaign, the same one every time, and touches no disk. A run that keeps its
 * bundle therefore keeps its content, whatever happens to the files. */
#pragma once

#include "common/base/buf.h"
#include "server/content/bundles/bundle.h"
#include "server/content/problems/report.h"
#include "server/sim/definitions/campaign.h"

/* The default campaign. */
#define CONTENT_TOWER "tower"

/* Where a campaign comes from: `path` if there is one, else `stock_id`. */
struct content_source {
    const char *stock_id;
    const char *path; /* A folder or a map file. */
    struct map_options options;
    const char *mod_folder; /* --data, or null. */
};

/* The ids of the stock campaigns, the tower first, and then null. */
extern const char *const content_stock_ids[];

/* Fills the empty `bundle`, and returns whether all could be read. Only loading tells whether the
 * files make sense. The same files give the same bytes, wherever they lie. */
bool content_pack(struct buf *bundle, const struct content_source *source,
                  struct content_report *report);

/* Returns a campaign for content_free(), or null with the errors in `report`. Its `id`, `title` and
 * `text` fit a `struct lobby_choice`. It points into nothing else. Any bytes are safe to pass. */
struct campaign *content_load(const void *bundle, size_t size, struct content_report *report);

/* Whether a bundle is this program's own tower, with no mod: the content of the `global` board. */
bool content_is_stock_tower(const void *bundle, size_t size);

/* Accepts null. */
void content_free(struct campaign *campaign);
