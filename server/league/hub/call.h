/* The league's side of one call from a member. The host owns the connection, and passes its lines.
 * A member has one call at a time, and a call one question. */
#pragma once

#include "common/base/buf.h"

struct hub;
struct league_call;

struct call_port {
    void (*send)(void *context, const struct buf *lines);
    /* It leads to call_end(), there and then. */
    void (*close)(void *context);
    void *context;
    const char *address; /* For the log. It lasts until call_end(). */
};

struct league_call *call_begin(struct hub *hub, const struct call_port *port);
void call_receive(struct league_call *call, const char *line, size_t size);
/* The connection has closed. The call frees itself, and a run that it brought is still judged. */
void call_end(struct league_call *call);
