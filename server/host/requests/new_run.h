/* The `new` request: choosing a run's campaign, seed and board, and playing again with friends. */
#pragma once

#include "server/host/connections/connection.h"

void new_run_handle(struct connection *connection);
