/* Which address goes into invites, and who can reach it. Only this machine's own interfaces are
 * looked at: nobody is asked. */
#pragma once

#include "common/net/address.h"

enum address_scope {
    SCOPE_MACHINE,  /* Loopback. */
    SCOPE_NETWORK,  /* A private or link-local address. */
    SCOPE_MESH,     /* 100.64.0.0/10, which mesh VPNs and some providers use. */
    SCOPE_INTERNET, /* Anything else. */
};

enum address_scope address_scope_of(const char *number);

/* Chooses `invited` for a server that listens at `bound`, and logs what that means for friends.
 * `public_address` may be null. */
bool public_address_choose(const struct address *bound, const char *public_address,
                           struct address *invited, struct failure *failure);
