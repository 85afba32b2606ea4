/* The requests that anyone may make of the leaderboard: `scores` and `replay`. */
#pragma once

#include "server/host/connection.h"

void boards_handle_scores(struct connection *connection);
void boards_handle_replay(struct connection *connection);
