/* Requests that turn on who people are begin by asking the store. It sees every write made so far,
 * so the answers hold even for a player who is not online, or who was a moment ago elsewhere. */
#pragma once

#include "server/host/connections/connection.h"

/* Brings the connection's `account`, `unfinished` and `again_run` up to date, looks `name` up as
 * `named`, and then calls `after_lookup`, unless the connection has closed. `name` may be null. One
 * that nobody has is refused. */
void lookup_begin(struct connection *connection, const char *name,
                  void (*after_lookup)(struct connection *connection));
