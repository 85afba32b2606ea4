/* Who is at the far end of a connection, as told by whoever hands it to the host. The transport
 * cannot say: behind a tunnel or an SSH guest's process, the socket's own peer is this machine. */
#pragma once

#include "common/net/address.h"

enum { PEER_KEY_BYTES_MAX = 96 };

enum way_in {
    WAY_IN_TCP,
    WAY_IN_WEBSOCKET,        /* A browser. */
    WAY_IN_TLS_IN_WEBSOCKET, /* The terminal client, through a tunnel or a proxy. */
    WAY_IN_SSH,
};

struct peer_identity {
    struct address address; /* The real one, in numbers. Limits and logs go by it. */
    enum way_in way_in;
    /* It holds a slot for as long as it stays, so its address does not count this connection too.
     */
    bool holds_slot;
    /* Empty, or names a key that the peer has proved to be theirs, as the fingerprint of an SSH key
     * does. It takes the place of the key in `hello`. It need be no secret, since no `hello` can
     * pass for it. */
    char proved_key[PEER_KEY_BYTES_MAX];
};
