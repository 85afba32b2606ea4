/* What a host is started with. */
#pragma once

#include <stdbool.h>

#include "common/model/lobby.h"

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

/* Is told who is playing. */
typedef void host_publish_fn(void *context, const struct lobby *lobby);
