/* The server's SSH host key, and the algorithms that it offers. The key is an Ed25519 one in the
 * database, so it lasts through restarts and travels with a backup. */
#pragma once

#include <libssh/server.h>

#include "common/os/failure.h"

struct store;

/* Returns what libssh accepts connections with, to free with ssh_bind_free(), or null. On a first
 * start it makes the key, and waits until that is on the disk. */
ssh_bind host_key_bind(struct store *store, struct failure *failure);
