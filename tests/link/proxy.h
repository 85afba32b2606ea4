/* A bad network on loopback: a TCP proxy that delays, cuts and swallows. It carries one connection
 * at a time, and a new one replaces the last. */
#pragma once

#include <stdbool.h>
#include <uv.h>

#include "common/base/buf.h"
#include "common/base/rng.h"
#include "common/base/vec.h"

enum { PROXY_CLIENT, PROXY_SERVER };

struct proxy_packet {
    uint64_t due_at_ms;
    int to; /* PROXY_CLIENT or PROXY_SERVER. */
    struct buf bytes;
};

struct proxy {
    int delay_ms;    /* Each way. */
    int jitter_ms;   /* A packet takes up to so much more or less, but overtakes none. */
    bool swallowing; /* Nothing gets through, and neither end is told. A new connection ends it. */
    int port;

    struct rng rng;
    uv_tcp_t listener;
    uv_timer_t timer;
    struct sockaddr_in server;
    int sockets[2]; /* To the client and to the server, or -1. */
    VEC(struct proxy_packet) under_way;
};

void proxy_start(struct proxy *proxy, uv_loop_t *loop, int server_port);
/* Closes both ends. What was under way is lost. */
void proxy_cut(struct proxy *proxy);
void proxy_stop(struct proxy *proxy);
