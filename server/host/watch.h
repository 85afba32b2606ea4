/* The `watch` request: who may be watched, and by whom. */
#pragma once

#include "server/host/connection.h"

void watch_handle(struct connection *connection);
