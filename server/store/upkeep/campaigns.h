/* The campaigns that the host has loaded into a running server, which the next start offers again.
 * Their bundles are stored as the content of runs is. */
#pragma once

#include "server/store/runs/runs.h"

struct store_campaign {
    char id[NAME_BYTES];
    char hash[STORE_HASH_BYTES];
    /* Of the campaign with its id that the settings named at the time, or "". */
    char displaced_hash[STORE_HASH_BYTES];
    char path[4 * LINE_BYTES]; /* Only for showing. */
    int64_t loaded;            /* Unix seconds. */
};

/* These two are synced. The first takes the place of any with that id. */
void store_put_campaign(struct store *store, const struct store_campaign *campaign);
void store_forget_campaign(struct store *store, const char *id);

/* Ordered. `each` is called for every one, oldest first. `bundle` is null where it is damaged. */
typedef void store_campaign_fn(void *context, const struct store_campaign *campaign,
                               const struct buf *bundle);
void store_load_campaigns(struct store *store, store_campaign_fn *each, void *context);
