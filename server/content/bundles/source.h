/* Making a bundle: from a stock campaign or from the disk, with any mod on top. */
#pragma once

#include "server/content/bundles/bundle.h"
#include "server/content/bundles/report.h"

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
bool content_bundle(struct buf *bundle, const struct content_source *source,
                    struct content_report *report);

/* Whether a bundle is this program's own tower, with no mod: the content of the `global` board. */
bool content_is_stock_tower(const void *bundle, size_t size);
