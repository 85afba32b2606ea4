/* Reading the campaigns that a server is to offer. */
#pragma once

#include "server/cli/config.h"

/* Adds one campaign to the catalogue. Null where it has errors. Its problems go to standard error.
 */
const struct campaign_version *campaigns_add(struct catalogue *catalogue,
                                             const struct content_source *source);
/* The stock ones and the host's own. It adds a line to `problems` for each error and warning of all
 * of them, before it fails. */
bool campaigns_add_all(struct catalogue *catalogue, const struct config *config,
                       struct buf *problems);
