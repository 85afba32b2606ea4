/* The key that a connection logs in with, as the store knows it. */
#pragma once

#include "server/host/connections/peer_identity.h"
#include "server/store/key_kind.h"

struct login_key {
    char text[sizeof "proved:" + PEER_KEY_BYTES_MAX];
    enum store_key_kind kind;
};

/* The key that the peer has proved, else the one that it gave in `hello`. */
struct login_key login_key_of(const struct peer_identity *peer, const char *given);
