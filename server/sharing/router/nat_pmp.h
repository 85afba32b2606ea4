/* Asking the default gateway by NAT-PMP (RFC 6886). Both calls block, for seconds at most. */
#pragma once

#include "server/sharing/router/mapping.h"

/* Asking again renews the lease. */
struct mapping nat_pmp_map(const struct mapping_request *request);
/* Returns whether the router agreed. */
bool nat_pmp_unmap(int inside_port);
