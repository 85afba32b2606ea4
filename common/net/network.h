/* Ranges of IP addresses, and how far the special ones reach. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct network {
    int family;
    uint8_t first[16];
    int bits;
};

/* Reads NUMBER/BITS, or a NUMBER alone as a range of one. */
bool network_parse(const char *text, struct network *network);
bool network_holds(const struct network *network, const char *number);

enum address_scope {
    SCOPE_MACHINE,  /* Loopback. */
    SCOPE_NETWORK,  /* A private or link-local address. */
    SCOPE_MESH,     /* 100.64.0.0/10, which mesh VPNs and some providers use. */
    SCOPE_INTERNET, /* Anything else, names included. */
};

enum address_scope address_scope_of(const char *number);
