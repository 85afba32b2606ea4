/* The requests of someone in a run: `act`, `sync` and `look`. */
#pragma once

#include "server/host/connections/connection.h"

void play_handle_act(struct connection *connection);
void play_handle_sync(struct connection *connection);
void play_handle_look(struct connection *connection);
