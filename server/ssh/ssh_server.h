/* SSH on the game's port. Each guest gets the terminal client, as a child on a pseudo-terminal, and
 * nothing else. A thread of its own does the cryptography and starts the children, so the game's
 * loop sees only an ordinary connection for each. Call these from that loop. */
#pragma once

#include "server/host/host.h"

enum { SSH_GUESTS_DEFAULT = 32 };

struct ssh_server;

/* `guests_max` may play at once, where 0 is no limit. Null where there is no host key to be had. */
struct ssh_server *ssh_server_start(struct host *host, int guests_max, struct failure *failure);
/* Ends every child, tells its guest, and waits up to a second for them to hear. Call it before
 * host_stop() or store_flush(), with no turn of the loop between. */
void ssh_server_stop(struct ssh_server *server, const char *farewell);
