/* From an address to the sockets to try, without blocking the loop. */
#pragma once

#include <uv.h>

#include "common/net/address.h"

enum { LOOKUP_RESULTS_MAX = 4 };

struct lookup;

struct lookup_result {
    struct sockaddr_storage at[LOOKUP_RESULTS_MAX];
    int count;
    const char *why; /* There are none. */
};

/* Fills `result` at once, if the host is a number or localhost. */
bool lookup_number(const struct address *address, struct lookup_result *result);

/* The lookup is gone once `done` has been called. */
struct lookup *lookup_start(uv_loop_t *loop, const struct address *address,
                            void (*done)(void *owner, const struct lookup_result *result),
                            void *owner);
/* `done` is not called, and the loop does not wait for the name server. */
void lookup_cancel(struct lookup *lookup);
