/* What a guest needs of its owner. */
#pragma once

#include "server/ssh/auth.h"

/* None of these may call the guest before it returns. */
struct guest_handler {
    /* Answer with guest_set_standing(). */
    void (*needs_standing)(void *owner, const struct auth *auth);
    /* Returns null if a child may start, and else the sentence that says why not. */
    const char *(*admit)(void *owner, bool is_stranger);
    /* Takes the server's end of a connection that the child has asked for. */
    void (*connected)(void *owner, int socket, const struct peer_identity *peer);
    void (*logged_in)(void *owner);
    /* The last call. The guest frees itself. */
    void (*closed)(void *owner);
};
