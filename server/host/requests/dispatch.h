/* From a line to its handler. A new request is a row in dispatch.c, and a function that takes the
 * connection and finds the request in it. */
#pragma once

#include "server/host/connections/connection.h"

void dispatch_line(struct connection *connection, const char *line, size_t size);
/* Handles the request of a connection that is stalled. */
void dispatch_again(struct connection *connection);
