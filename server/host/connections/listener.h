/* The game's port, and who is let through it. */
#pragma once

#include "server/host/state.h"

/* Listens, and sets the host's `address`. The host closes `listener`, whether or not this fails. */
bool listener_open(struct host *host, struct failure *failure);
