/* The game's side of a server: connections, logins, the lobby, live runs, chat and the admin
 * socket, all on one loop. This header, catalogue.h and admin_wire.h are all that others need. */
#pragma once

#include <uv.h>

#include "common/model/lobby.h"
#include "common/net/invite.h"
#include "server/host/runs/catalogue.h"

/* A limit of 0 is no limit. */
struct host_limits {
    int actions_per_second; /* In bursts of twice as many. */
    int requests_per_second;
    int chat_lines_per_second;
    int connections_per_address;
    int new_names_per_hour;
    int new_characters_per_minute; /* For a player, after a burst of ten. */
};

extern const struct host_limits host_default_limits;

/* Its text outlives the host. */
struct host_options {
    const char *state_folder;
    const char *listen;         /* A numeric address, or null for all of them. */
    int port;                   /* 0 picks a free one. */
    const char *public_address; /* HOST[:PORT] for invites, or null. */
    const char *name;
    const char *motd; /* Or null. */
    bool open;        /* New players need no invite. */
    bool local;       /* Stops the loop once it has no client. */
    struct host_limits limits;
    int replays_best;
    int replays_latest;
};

struct host;

/* Takes the catalogue, and listens before it returns. Run the loop after a failure too. */
struct host *host_start(uv_loop_t *loop, const struct host_options *options,
                        struct catalogue *catalogue, struct failure *failure);
/* Tells the players, saves every run, and waits for the disk. Call it while the loop is stopped,
 * and then run the loop out. False where writes were failing. */
bool host_stop(struct host *host);

struct store *host_store(const struct host *host);
struct address host_address(const struct host *host);
struct invite host_invite(const struct host *host);

/* Has `publish` told who is playing, whenever that changes. Null ends that. */
typedef void host_publish_fn(void *context, const struct lobby *lobby);
void host_publish_to(struct host *host, host_publish_fn *publish, void *context);
