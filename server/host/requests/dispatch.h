/* From a line to its handler. A new request is a row in dispatch.c, and a function that takes the
 * session and finds the request in it. */
#pragma once

#include "server/host/sessions/session.h"

/* What is kept between one session's lines. It starts zeroed. */
struct dispatch {
    struct token_bucket actions, requests, refusals;
    bool stalled; /* The session's request waits for writes to work again, or for the league. */
    /* After `member`: another server's call, which gets every line. */
    struct league_call *league_call;
};

void dispatch_line(struct dispatch *dispatch, struct session *session, const char *line,
                   size_t size);
/* Handles a request that is stalled, or forgets it where the connection has closed. */
void dispatch_resume(struct dispatch *dispatch, struct session *session);
/* For a session that is closing. */
void dispatch_end(struct dispatch *dispatch, struct session *session);
