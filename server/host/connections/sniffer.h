/* Holds each new socket until its first bytes say what it speaks, and then hands it on. The bytes
 * are looked at with MSG_PEEK, so whoever gets the socket reads it from its start. */
#pragma once

#include <uv.h>

#include "server/host/connections/arrival.h"

struct connections;
struct sniffer;

struct sniffer *sniffer_new(uv_loop_t *loop, struct connections *connections);
/* Closes the sockets that it holds. */
void sniffer_free(struct sniffer *sniffer);

/* A socket whose protocol has no route is closed. A null `take` ends the route. */
void sniffer_route(struct sniffer *sniffer, enum protocol protocol, arrival_fn *take,
                   void *context);
/* Takes a non-blocking descriptor. */
void sniffer_add(struct sniffer *sniffer, int descriptor, const struct address *peer,
                 bool from_proxy);
