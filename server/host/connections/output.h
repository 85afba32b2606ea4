/* What is sent to a connection. Lines leave in the order in which they were sent, and one that
 * tells of a write is held, with all that follows it, until that write has committed. Sending to a
 * closed connection does nothing, and sending never closes one. */
#pragma once

#include "common/proto/reply.h"
#include "server/host/connections/connection.h"

enum { OUTPUT_BYTES_MAX = 1 << 20 };

/* Whole lines, which wait for `ticket`. Ticket 0 waits for nothing but earlier lines. */
void output_send(struct connection *connection, uint64_t ticket, const struct buf *lines);
/* These wait for the last write of the connection's run, if it is in one. */
void output_reply(struct connection *connection, const struct reply *reply);
__attribute__((format(printf, 2, 3))) void output_notice(struct connection *connection,
                                                         const char *format, ...);
/* `re` may be null. */
void output_error(struct connection *connection, const char *code, const char *re,
                  const char *text);
/* An `error` that answers the request being handled. */
__attribute__((format(printf, 3, 4))) void output_refuse(struct connection *connection,
                                                         const char *code, const char *format, ...);
/* Goes ahead of all that is held. */
void output_urgently(struct connection *connection, const struct reply *reply);

/* Sends what was waiting for tickets up to `committed`. */
void output_release(struct host *host, uint64_t committed);
/* Forgets what is held. */
void output_discard(struct connection *connection);
