/* The database, as the game loop sees it. Nothing here waits for the disk unless it says so.
 *
 * Writes are queued, and return nothing. All that are queued before control goes back to the loop
 * commit in one transaction, so a death, its score and a snapshot need no brackets around them. A
 * batch that fails is kept, and retried until it commits.
 *
 * A call with a callback is one of two kinds:
 *   ordered  It goes through the writer's queue, sees every write queued before it, and is
 *            answered in order, once it and they have committed.
 *   query    It runs on a reader thread, sees what has committed, and is answered in any order.
 * A callback runs on the loop, exactly once, and never inside the call that asked for it. What it
 * is handed lasts until it returns. Arguments are copied, but a `struct buf *` is taken and left
 * empty. Calls marked "synced" commit only once the disk has them; the rest are safe from a crash
 * of the process when they commit, and from a power cut a second later. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <uv.h>

#include "common/base/buf.h"
#include "common/os/failure.h"

#define STORE_FILE_NAME "mischief.db"

enum { STORE_REPLAYS_BEST_DEFAULT = 100, STORE_REPLAYS_LATEST_DEFAULT = 200 };

struct store;

struct store_options {
    const char *folder; /* Made, private to its owner, if it is missing. */
    int replays_best;   /* Replays are kept for this many of each board's best scores, */
    int replays_latest; /* and for this many of the latest. */

    /* Either callback may be null. */
    void *context;
    /* Everything up to `ticket` has committed, and its ordered callbacks have run. */
    void (*on_commit)(void *context, uint64_t ticket);
    /* Writes began to fail for that reason, or, with null, work again. The store logs both. */
    void (*on_write_error)(void *context, const char *why);
};

/* False only where the folder, or the database in it, is missing. */
bool store_exists(const char *folder);
/* Waits for the disk. Null where the folder is in use, or
 * its database is damaged or from a newer release. The database is then left as it was. */
struct store *store_open(uv_loop_t *loop, const struct store_options *options,
                         struct failure *failure);
/* Waits until all that is queued has committed and every callback has run, those of calls that
 * callbacks make included. Not for use inside a callback. False where writes are failing. */
bool store_flush(struct store *store, struct failure *failure);
/* Settles, syncs and closes. False where writes were failing: what was queued is then dropped, and
 * its callbacks never run. The loop must run once more, to release the store's handles. */
bool store_close(struct store *store);

/* The ticket of the latest write or ordered call. Output that tells of it is held until
 * store_committed() has reached it. Tickets only rise, and 0 is always committed. */
uint64_t store_ticket(const struct store *store);
uint64_t store_committed(const struct store *store);
/* Why writes are failing, or null. */
const char *store_write_error(const struct store *store);
