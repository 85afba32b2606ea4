/* One SSH connection, from its first byte to its last: the key exchange, authentication, one
 * session with a terminal, and the child that plays on it. It knows no other guest, and no game. */
#pragma once

#include <uv.h>

#include "server/ssh/auth.h"

struct guest;

/* What a guest needs of its owner. None of these may call the guest before it returns. */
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

/* Takes the descriptor. Null where it could not be served. */
struct guest *guest_open(uv_loop_t *loop, ssh_bind bind, int descriptor,
                         const struct address *address, const struct guest_handler *handler,
                         void *owner);

/* Each of these may end in `closed`. */
void guest_set_standing(struct guest *guest, struct standing standing);
/* Ends any child, shows the sentence, and closes within a second. */
void guest_dismiss(struct guest *guest, const char *sentence);
