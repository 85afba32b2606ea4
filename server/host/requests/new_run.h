/* The `new` request: choosing a run's campaign, seed and board, and playing again with friends. */
#pragma once

#include "server/host/connections/connection.h"

void start_handle_new(struct connection *connection);
