/* The `say` request: to a run's players and spectators, or to the lobby. Nothing said is kept. */
#pragma once

#include "server/host/connections/connection.h"

void chat_handle_say(struct connection *connection);
