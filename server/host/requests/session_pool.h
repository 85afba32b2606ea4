/* All of a host's sessions: one is made for each connection, and is handed that connection's lines.
 *
 * While the store cannot write, play stands still: requests that would write are stalled, answers
 * that tell of unwritten things stay held, and everyone is told why until it passes. */
#pragma once

#include "server/host/connections/connection.h"
#include "server/host/services.h"

struct session_pool;

struct session_pool *session_pool_new(const struct services *services);
/* Once every session has closed. */
void session_pool_free(struct session_pool *pool);

/* Takes a transport that has not been started. */
void session_pool_adopt(struct session_pool *pool, struct transport *transport,
                        const struct peer_identity *peer);
void session_pool_set_writes_failing(struct session_pool *pool, bool failing);
/* Tries again each request that waits for the disk or for the league. */
void session_pool_resume_stalled(struct session_pool *pool);
/* Sends each session `bye`, and closes it. */
void session_pool_dismiss_all(struct session_pool *pool, const struct reply *bye);
