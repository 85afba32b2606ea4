/* One request to a server and its answer, for the subcommands that need no screen. */
#pragma once

#include "client/link/link.h"

/* Connects, logs in if there is a `name`, sends the request, and runs the net's loop until the
 * reply of type `wanted` has come, which the caller frees. An `error` is a failure. */
bool link_one_request(const struct link_options *options, const char *name,
                      const struct request *request, enum reply_type wanted, struct reply *reply,
                      struct failure *failure);
