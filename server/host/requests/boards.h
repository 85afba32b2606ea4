/* The requests that anyone may make of the leaderboard: `scores` and `replay`. */
#pragma once

#include "server/host/connections/connection.h"

void boards_init(struct host *host);
void boards_handle_query(struct connection *connection);
