/* The league's own server as one of its members. Its runs are judged like anyone's, and only skip
 * the network and the limits on rate. */
#pragma once

#include "server/league/hub/hub.h"

struct home *home_new(struct hub *hub);
/* It starts nothing more. Free it once the hub has been freed. */
void home_stop(struct home *home);
void home_free(struct home *home);

/* Works through the outbox, if the hub is open. */
void home_wake(struct home *home);
