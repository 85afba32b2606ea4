/* Reading the campaigns that a server is to offer. Their problems go to standard error. */
#pragma once

#include "server/cli/config.h"

/* Adds one campaign to the catalogue. Null where it has errors. `config` is what `source` was
 * made from, or null where that was flags alone. */
const struct campaign_version *campaigns_add(struct catalogue *catalogue,
                                             const struct content_source *source,
                                             const struct config *config);
/* The stock ones and the host's own. It reports on all of them before it fails. */
bool campaigns_add_all(struct catalogue *catalogue, const struct config *config);
