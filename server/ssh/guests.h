/* All the SSH connections of one loop, and the limits on how many may log in and play. */
#pragma once

#include <uv.h>

#include "server/host/connections/arrival.h"
#include "server/ssh/auth.h"

struct guests;

struct guests_options {
    ssh_bind bind;
    int playing_max; /* 0 is no limit. */

    /* Each is passed `context`, and must not call back before it returns. */
    void *context;
    /* Answer with guests_set_standing(). */
    void (*needs_standing)(void *context, uint64_t id, const struct auth *auth);
    /* Takes a socket that carries the protocol's lines. */
    void (*connected)(void *context, int socket, const struct peer_identity *peer);
    /* The guest has gone. */
    void (*release)(void *context, struct slot *slot);
};

struct guests *guests_new(uv_loop_t *loop, const struct guests_options *options);
/* Once the loop has run out. */
void guests_free(struct guests *guests);

void guests_add(struct guests *guests, const struct arrival *arrival);
/* Does nothing where that guest has gone. */
void guests_set_standing(struct guests *guests, uint64_t id, struct standing standing);
/* They are all gone within a second. */
void guests_dismiss_all(struct guests *guests, const char *sentence);
