/* The league's side of one call from a member. The host owns the connection, and passes its lines.
 * A member has one visit at a time, and a visit one question. */
#pragma once

#include "common/base/buf.h"

struct hub;
struct visit;

struct visit_port {
    void (*send)(void *context, const struct buf *lines);
    /* It leads to visit_end(), there and then. */
    void (*close)(void *context);
    void *context;
    const char *address; /* For the log. It lasts until visit_end(). */
};

struct visit *visit_begin(struct hub *hub, const struct visit_port *port);
void visit_receive(struct visit *visit, const char *line, size_t size);
/* The connection has closed. The visit frees itself, and a run that it brought is still judged. */
void visit_end(struct visit *visit);
