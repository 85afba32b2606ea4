/* Campaigns for tests, without a folder on the disk. */
#pragma once

#include "server/content/content.h"

/* A text file in memory. A list of them ends with a null name. */
struct content_file {
    const char *name;
    const char *text;
};

/* Null if there is no such id. */
struct campaign *campaign_from_stock(const char *id);

/* Loads `files` as the folder of a campaign with the id "draft". Those whose names begin with
 * "mod/" are a mod's instead. `options` may be null. */
struct campaign *campaign_from_files(const struct content_file *files,
                                     const struct map_options *options,
                                     struct content_report *report);
