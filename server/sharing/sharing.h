/* Letting friends outside the local network in: by the router (--share), or through a tunnel
 * (--tunnel). It keeps the host's link at the address that holds just now, and logs who can reach
 * it. Without either option it does nothing, and contacts nobody. */
#pragma once

#include "server/host/host.h"

enum { SHARING_LEASE_S_DEFAULT = 300, SHARING_LEASE_S_MIN = 3, SHARING_LEASE_S_MAX = 86400 };

struct sharing;

/* Shows the host what to send to friends. */
typedef void sharing_show_fn(const struct host *host);

/* Whether the options can work together. A failure begins with the flag at fault. */
bool sharing_check(const struct host_options *options, struct failure *failure);

/* The options outlive it. Run the loop after a failure too. */
struct sharing *sharing_start(struct host *host, const struct host_options *options,
                              sharing_show_fn *show, struct failure *failure);
/* Whether the link's address has yet to come. `show` is called when it does, and when it changes.
 */
bool sharing_is_pending(const struct sharing *sharing);
/* Gives the port back, and ends the tunnel. Call it after host_stop() and before running the loop
 * out: it does not touch the host, and the players' goodbyes leave first. */
void sharing_stop(struct sharing *sharing);
