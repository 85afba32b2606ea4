/* Which address goes into invites, and who can reach it. Only this machine's own interfaces are
 * looked at: nobody is asked. */
#pragma once

#include "common/net/address.h"
#include "common/net/network.h"
#include "server/host/options.h"

/* Chooses `invited` for a server that listens at `bound`, and logs what that means for friends. */
bool public_address_choose(const struct address *bound, const struct host_options *options,
                           struct address *invited, struct failure *failure);
