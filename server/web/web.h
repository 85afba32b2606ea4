/* The leaderboard's pages and JSON, served by a thread of their own. Call these from the loop. */
#pragma once

#include "common/model/lobby.h"
#include "server/store/store.h"

struct web;

struct web_options {
    const char *address; /* Numeric, or null for all addresses. */
    int port;            /* 0 picks a free one. */
    const char *server_name;
    bool rate_limits;
};

/* Listens before it returns. Null where it cannot. */
struct web *web_start(struct store *store, const struct web_options *options,
                      struct failure *failure);
int web_port(const struct web *web);
/* Replaces who is playing now with a copy of the lobby's `online_total` and of those of its `runs`
 * that are live and not private. */
void web_publish(struct web *web, const struct lobby *lobby);
/* Waits for the thread. Call it before store_close(). */
void web_stop(struct web *web);
