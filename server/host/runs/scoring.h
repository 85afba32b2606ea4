/* The end of a character: its score and story, `over`, and the announcement. */
#pragma once

#include "server/host/connections/connection.h"
#include "server/host/runs/run.h"

/* Queues the score. The caller queues a snapshot in the same callback, and so in its transaction.
 * The member's view is up to date. */
void scoring_add(struct run *run, struct member *member, const struct character_info *info);
/* Sends `over`, unless the connection has had it. */
void ending_tell(struct connection *connection, const struct score *score);
