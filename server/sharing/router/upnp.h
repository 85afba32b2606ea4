/* Asking a router by UPnP, as an Internet Gateway Device. Every call blocks, for seconds. */
#pragma once

#include "server/sharing/router/mapping.h"

struct upnp_gateway;

/* Searches the local network. Null if there is none. */
struct upnp_gateway *upnp_discover(void);
/* Accepts null. */
void upnp_free(struct upnp_gateway *gateway);

/* Asking again renews the lease. */
struct mapping upnp_map(const struct upnp_gateway *gateway, const struct mapping_request *request);
/* Returns whether the router agreed. */
bool upnp_unmap(const struct upnp_gateway *gateway, int outside_port);
