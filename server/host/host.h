/* The game's side of a server: connections, logins, the lobby, live runs, chat and the admin
 * socket, all on one loop. This header and admin/wire.h are all that others need. */
#pragma once

#include <uv.h>

#include "common/net/invite.h"
#include "common/net/net.h"
#include "common/net/origin.h"
#include "common/net/transports/transport.h"
#include "server/host/connections/arrival.h"
#include "server/host/connections/peer_identity.h"
#include "server/host/options.h"
#include "server/host/requests/standing.h"
#include "server/host/runs/catalogue.h"

struct host;

/* Takes the catalogue, and listens before it returns. Run the loop after a failure too. */
struct host *host_start(uv_loop_t *loop, const struct host_options *options,
                        struct catalogue *catalogue, struct failure *failure);
/* Tells the players, saves every run, and waits for the disk. Call it while the loop is stopped,
 * and then run the loop out. False where writes were failing. */
bool host_stop(struct host *host);

/* Before the loop runs, where `admin` is to work. */
void host_set_owner(struct host *host, const struct host_owner *owner);
/* Takes the catalogue, and those of the options that can change under a running host: the name, the
 * message of the day, who may come in, the limits, the daily turn and what is kept on the disk.
 * Adds a line to `report` for each campaign that has changed. */
void host_reconfigure(struct host *host, const struct host_options *options,
                      struct catalogue *catalogue, struct buf *report);

/* Has the sockets of the game's port that speak `protocol` given to `take`, on the loop. Without a
 * route they are closed. A null `take` ends the route. */
void host_route(struct host *host, enum protocol protocol, arrival_fn *take, void *context);
/* Listens on a free port of 127.0.0.1 too, where every peer is a trusted proxy. Call it once.
 * Returns the port, or 0. */
int host_listen_for_tunnel(struct host *host, struct failure *failure);
/* Counts a socket toward the limits of `peer`. Null where it is to be dropped for want of room. */
struct slot *host_take_slot(struct host *host, const struct address *peer, bool *turned_away);

/* Makes a connection like any other of a transport that came some other way than the game's TLS.
 * It takes the transport, which has not been started, and which carries the protocol's lines in
 * plain text: where the peer speaks TLS, put tls_wrap() on top first. */
void host_adopt(struct host *host, struct transport *transport, const struct peer_identity *peer);
/* To make such transports with. Its TLS has the identity that invites pin. */
struct net *host_net(const struct host *host);

const struct host_options *host_options(const struct host *host);
struct store *host_store(const struct host *host);
struct address host_address(const struct host *host);
struct invite host_invite(const struct host *host);
/* The current invite, written in one of its forms. Returns `text`. */
char *host_write_invite(const struct host *host, enum invite_form form,
                        char text[static INVITE_TEXT_BYTES_MAX]);
/* Whether `code` is the current invite's, whole or short. */
bool host_accepts_code(const struct host *host, const char *code);
/* See requests/standing.h. */
void host_find_standing(struct host *host, const char *code, const struct peer_identity *peer,
                        standing_fn *done, void *context);
/* Where links lead. */
struct origin host_link_origin(const struct host *host);
/* Whether browsers will warn of the certificate there. */
bool host_link_is_self_signed(const struct host *host);
/* Changes where invites and the ssh command lead, and links too unless they have an origin. */
void host_set_public_address(struct host *host, const struct address *address);
/* Gives links an origin of their own, such as a tunnel's. Null takes it away. */
void host_set_link_origin(struct host *host, const struct origin *origin);

/* Has `publish` told who is playing, whenever that changes. Null ends that. */
void host_publish_to(struct host *host, host_publish_fn *publish, void *context);
