/* Who is playing where. A connection that has been sent the lobby outside a run is sent it again
 * when it changes. However busy the server, a lobby lists only the newest runs and players. */
#pragma once

#include "server/host/connections/connection.h"

void lobby_init(struct host *host);

/* For a connection that is logged in: it is now outside any run, or no longer. */
void lobby_enter(struct connection *connection);
void lobby_exit(struct connection *connection);

/* The `lobby` request. */
void lobby_handle(struct connection *connection);
/* Sends it unasked, to a connection that has been put out of its run. */
void lobby_send(struct connection *connection);

/* What a connection that is logged in is doing, as others may know it. */
struct lobby_player lobby_describe_player(const struct connection *connection);
