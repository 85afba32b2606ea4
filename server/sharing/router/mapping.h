/* A port mapping: a router's promise to forward one of its outside ports to this machine, for the
 * time of a lease. Both ways of asking for one, NAT-PMP and UPnP, speak in these terms. */
#pragma once

#include "common/net/address.h"

struct mapping_request {
    struct address inside; /* Where the server listens. */
    int outside_port;      /* A wish. The router may give another. */
    int lease_s;
};

/* From the least telling to the best, so that the greater of two answers is the one to report. */
enum mapping_outcome {
    MAPPING_NO_ROUTER,
    MAPPING_UNANSWERED,     /* The router gave its address, and then fell silent. */
    MAPPING_NO_ADDRESS,     /* The router admits to no outside address. */
    MAPPING_REFUSED,        /* See `why`. */
    MAPPING_SHARED_ADDRESS, /* The router's outside address, in `outside`, is not a public one. */
    MAPPING_GRANTED,
};

enum { MAPPING_LEASE_ENDLESS = 0, MAPPING_WHY_BYTES = 160 };

struct mapping {
    enum mapping_outcome outcome;
    const char *protocol; /* "NAT-PMP" or "UPnP". */
    struct address outside;
    int lease_s;
    char why[MAPPING_WHY_BYTES];
};

/* What comes before asking for the port. `own` is this machine's address as the router sees it, and
 * `reported` is what the router gave as its own. Returns whether a mapping could be of use, and
 * otherwise sets the outcome. */
bool mapping_check_addresses(struct mapping *mapping, const struct mapping_request *request,
                             const char *own, const char *reported);
