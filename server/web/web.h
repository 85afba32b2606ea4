/* The leaderboard's pages and JSON, served by a thread of their own. Call these from the loop. */
#pragma once

#include "common/model/lobby.h"
#include "server/store/store.h"

struct web;

enum { WEB_NO_PORT = -1 };

struct web_options {
    const char *address; /* Numeric, or null for all addresses. */
    int port;            /* Its own. 0 picks a free one, and WEB_NO_PORT has none. */
    const char *server_name;
    bool rate_limits;
};

/* Listens before it returns. Null where it cannot. */
struct web *web_start(struct store *store, const struct web_options *options,
                      struct failure *failure);
/* 0 where it has none. */
int web_port(const struct web *web);

/* Someone who asks on the game's port. */
struct web_visitor {
    const char *address; /* In numbers. */
    bool is_invited;     /* They may see who is playing. */
    bool has_game;       /* The build has a browser client, so `/` is the game. */
};

/* Returns a socket on which one request of that visitor is answered, or -1 for want of room. */
int web_connect(struct web *web, const struct web_visitor *visitor);

/* Replaces who is playing now with a copy of the lobby's totals and of those of its `runs`
 * that are live and not private. */
void web_publish(struct web *web, const struct lobby *lobby);
void web_rename(struct web *web, const char *server_name);
/* Waits for the thread. Call it before store_close(). */
void web_stop(struct web *web);
