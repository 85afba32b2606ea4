/* Who a connection is: `hello`, its deadline, and taking over from an earlier login. */
#pragma once

#include "server/host/connections/connection.h"

/* Starts the clock on a new connection's `hello`. */
void login_expect(struct connection *connection);
/* For a connection that is closing, logged in or not. */
void login_end(struct connection *connection);

void login_handle_hello(struct connection *connection);
