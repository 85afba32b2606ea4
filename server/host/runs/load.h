/* Bringing a stored run back: its content, its snapshot, and the journal since. */
#pragma once

#include "server/host/runs/registry.h"

/* `run` is null where there is no such run, or it will not load and has just been set aside, which
 * `is_set_aside` tells apart. It is unloaded again unless somebody enters it. */
typedef void run_fetched_fn(void *context, struct run *run, bool is_set_aside);

/* For the player who asked for a run that was then set aside. */
#define RUN_SET_ASIDE_TEXT                                                                         \
    "is damaged, or from a newer release. It was set aside for the host to look at, and comes "    \
    "back once the server can read it. You can start another."

/* Calls back at once where the run is live, or `id` is 0. */
void run_fetch(struct runs *runs, int64_t id, run_fetched_fn *done, void *context);
/* The same for a player who has just logged in. It asks the store afresh which run is their last,
 * since the connection that they replace may have left one, or begun one, during the login. */
void run_fetch_last(struct runs *runs, const char *name, run_fetched_fn *done, void *context);

/* Tries each run that is set aside, and brings back those that load. Flush the store after it,
 * before anybody can log in. */
void run_retry_set_aside(struct runs *runs);
/* The same for one, at any time. `run` is null unless it was set aside and is now back. */
void run_retry(struct runs *runs, int64_t id, run_fetched_fn *done, void *context);
