/* The listening socket, and who is let in how often. libwebsockets could listen by itself, but it
 * tells no cause when it cannot, and has no limits by address. Private to the web. */
#pragma once

#include <stdint.h>

#include "common/os/failure.h"

enum { DOOR_VISITORS_MAX = 256, DOOR_BUCKETS = 1024 };

struct door {
    int socket;
    int port;
    bool rate_limits;
    uint64_t salt;
    /* Addresses share these by hash, so that no number of them takes more memory. */
    struct door_bucket {
        int visitors;
        uint64_t busy_until_ms;
    } buckets[DOOR_BUCKETS];
    int visitors;
};

/* `address` is numeric, or null for all addresses. */
bool door_open(struct door *door, const char *address, int port, struct failure *failure);

/* Accepts a connection, or returns -1 where there is none or no room for it. Once the connection
 * has ended, hand `*bucket` to door_leave(). */
int door_admit(struct door *door, struct door_bucket **bucket);
void door_leave(struct door *door, struct door_bucket *bucket);

/* Counts a request. False where its address has asked too often. */
bool door_may_ask(const struct door *door, struct door_bucket *bucket);
