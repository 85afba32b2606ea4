/* The `watch` request: who may be watched, and by whom. */
#pragma once

#include "server/host/connections/connection.h"

void watch_handle(struct connection *connection);
