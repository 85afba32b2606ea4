/* One SSH connection, from its first byte to its last: the key exchange, authentication, one
 * session with a terminal, and the child that plays on it. It knows no other guest, and no game. */
#pragma once

#include <uv.h>

#include "server/ssh/guest_handler.h"

struct guest;

/* Takes the descriptor. Null where it could not be served. */
struct guest *guest_open(uv_loop_t *loop, ssh_bind bind, int descriptor,
                         const struct address *address, const struct guest_handler *handler,
                         void *owner);

/* Each of these may end in `closed`. */
void guest_set_standing(struct guest *guest, struct standing standing);
/* Ends any child, shows the sentence, and closes within a second. */
void guest_dismiss(struct guest *guest, const char *sentence);
