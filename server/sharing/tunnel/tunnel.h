/* Keeps a tunnel's program running, and learns the tunnel's address from what it prints. */
#pragma once

#include <uv.h>

#include "common/net/address.h"

struct tunnel;

struct tunnel_options {
    const char *command; /* As in command_line.h. */
    int port;            /* On loopback, for the program to lead to. */
    /* Called with the first address of each run of the program, and with null when that run ends.
     * May be null, for a program that need not print one. */
    void (*changed)(void *context, const struct address *address);
    void *context;
    /* The pause before a restart doubles from this. It also paces the wait for an address. */
    int first_pause_ms;
};

/* A program that cannot be run at all is a failure. Run the loop after a failure too. */
struct tunnel *tunnel_start(uv_loop_t *loop, const struct tunnel_options *options,
                            struct failure *failure);
/* Ends the program. Run the loop afterwards. */
void tunnel_stop(struct tunnel *tunnel);
