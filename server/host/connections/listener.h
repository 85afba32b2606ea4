/* A listening port. What it accepts is handed on as a bare descriptor, since nobody knows yet what
 * that speaks. */
#pragma once

#include <uv.h>

#include "common/net/address.h"

struct listener;

struct listener_options {
    uv_loop_t *loop;
    const char *number; /* The address to listen on, or null for all of them. */
    int port;           /* 0 picks a free one. */
    /* Takes the descriptor, which is non-blocking and close-on-exec. */
    void (*on_accepted)(void *context, int descriptor, const struct address *peer);
    void *context;
};

/* Null on failure. */
struct listener *listener_open(const struct listener_options *options, struct failure *failure);
void listener_close(struct listener *listener);
struct address listener_address(const struct listener *listener);
