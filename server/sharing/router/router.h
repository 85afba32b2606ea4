/* Keeps a port mapped on the router for as long as the server runs. The libraries that ask block
 * for seconds, so they have a thread of their own. It renews the lease, which is also how it learns
 * of a new outside address or of a router that has restarted, and it keeps asking after a refusal.
 */
#pragma once

#include <uv.h>

#include "server/sharing/router/mapping.h"

struct router;

/* Called on the loop with the first answer, and with each that differs from the one before. */
typedef void router_changed_fn(void *context, const struct mapping *mapping);

struct router *router_start(uv_loop_t *loop, const struct mapping_request *request,
                            router_changed_fn *changed, void *context, struct failure *failure);
/* Gives the port back, and waits for that. Run the loop afterwards. */
void router_stop(struct router *router);
