/* One HTTP connection on the game's port, from its first byte until it ends or becomes a WebSocket.
 * It reads a request's head, and has its owner choose one of three answers. It is timed throughout,
 * holds a slot of its guest's address, and reads nothing while an answer is on its way. */
#pragma once

#include <sys/queue.h>

#include "common/net/transports/websocket.h"
#include "server/gateway/http_request.h"
#include "server/host/host.h"

struct visit;

/* What all visits share. Its owner fills it in. */
struct visits {
    struct host *host;
    /* It must call one of the three functions below, once. The request lasts until it returns. */
    void (*answer)(void *context, struct visit *visit, const struct http_request *request);
    void *context;
    LIST_HEAD(, visit) all;
};

/* Takes the arrival's slot, and its descriptor as `transport`, which has not been started. */
void visit_begin(struct visits *visits, const struct arrival *arrival, struct transport *transport,
                 bool has_tls);
void visits_abort_all(struct visits *visits);

/* Whether its address, or the server, has too many connections. */
bool visit_is_turned_away(const struct visit *visit);

struct http_response {
    const char *status; /* "200 OK" */
    const char *type;   /* Null where there is no body. */
    const char *fields; /* Further lines of the head, each with its CR LF, or null. */
    const char *body;
    size_t size;
};

void visit_respond(struct visit *visit, const struct http_response *response);
/* Sends the request's first line to the socket `descriptor`, and the guest all that comes back. */
void visit_relay(struct visit *visit, int descriptor);
/* Ends the visit, and returns its connection as a WebSocket that has not been started. */
struct transport *visit_upgrade(struct visit *visit, const char *accept,
                                enum websocket_opcode opcode);

/* visit_respond(), with a sentence for a person. */
void visit_refuse(struct visit *visit, const char *status, const char *sentence);
