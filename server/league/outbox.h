/* The finished runs that await a verdict, as run files. The database queues a run in the
 * transaction that ends it, and keeps it until it has a verdict, so a crash at any point leads only
 * to sending it again. A league's own runs take this way too. */
#pragma once

#include "server/league/wire.h"

/* After a failure, and between a member's calls. */
enum { OUTBOX_RETRY_MS = 15000 };

/* `run` is 0 where nothing waits. `file` may be taken, and is null then, or where the run cannot be
 * read just now. Runs that can never be sent are settled on the way. It sees every write queued
 * before it. */
typedef void outbox_fn(void *context, int64_t run, struct buf *file);
void outbox_next(struct store *store, outbox_fn *done, void *context);

/* Takes the run out, keeps it as refused, or leaves it for later. */
void outbox_settle(struct store *store, int64_t run, const struct verdict *verdict);
