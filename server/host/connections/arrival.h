/* A socket that has come to the game's port, on its way to whoever speaks its protocol. */
#pragma once

#include "common/net/address.h"
#include "server/host/connections/first_bytes.h"

/* A place among those that an address may have, held by what is not a connection to the game: a
 * socket that has yet to say what it is, a request for a page, or an SSH guest. */
struct slot;

/* Call it on the loop, and before host_stop(). */
void slot_release(struct slot *slot);

/* Whoever is given one closes the descriptor and releases the slot. */
struct arrival {
    int descriptor; /* Non-blocking, close-on-exec, and unread. No loop watches it. */
    struct address peer;
    struct slot *slot;
    bool turned_away; /* It is let in only to be told that there is no room. */
    /* The peer is the tunnel or a trusted proxy, which many guests share. So the slot of an HTTP or
     * HTTPS arrival counts for no address. */
    bool from_proxy;
};

typedef void arrival_fn(void *context, const struct arrival *arrival);
