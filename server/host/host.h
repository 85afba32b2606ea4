/* The game's side of a server: connections, logins, the lobby, live runs, chat and the admin
 * socket, all on one loop. This header and admin/wire.h are all that others need. */
#pragma once

#include <uv.h>

#include "common/net/invite.h"
#include "common/net/net.h"
#include "common/net/transport.h"
#include "server/host/connections/peer_identity.h"
#include "server/host/options.h"
#include "server/host/runs/catalogue.h"

struct host;

/* Takes the catalogue, and listens before it returns. Run the loop after a failure too. */
struct host *host_start(uv_loop_t *loop, const struct host_options *options,
                        struct catalogue *catalogue, struct failure *failure);
/* Tells the players, saves every run, and waits for the disk. Call it while the loop is stopped,
 * and then run the loop out. False where writes were failing. */
bool host_stop(struct host *host);

/* Makes a connection like any other of a transport that came some other way than the game's port.
 * It takes the transport, which has not been started, and which carries the protocol's lines in
 * plain text: where the peer speaks TLS, put tls_wrap() on top first. */
void host_adopt(struct host *host, struct transport *transport, const struct peer_identity *peer);
/* To make such transports with. Its TLS has the identity that invites pin. */
struct net *host_net(const struct host *host);

struct store *host_store(const struct host *host);
struct address host_address(const struct host *host);
struct invite host_invite(const struct host *host);

/* Has `publish` told who is playing, whenever that changes. Null ends that. */
void host_publish_to(struct host *host, host_publish_fn *publish, void *context);
