/* The end of a character: its score and its story. The observer hears once they are ranked. */
#pragma once

#include "server/host/runs/run.h"

/* Queues the score. The caller queues a snapshot in the same callback, and so in its transaction.
 * The member's view is up to date. */
void scoring_add(struct run *run, struct member *member, const struct character_info *info);
