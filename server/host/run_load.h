/* Bringing a stored run back: its content, its snapshot, and the journal since. */
#pragma once

#include "server/host/run.h"

/* `run` is null where there is no such run, or it is damaged. It is unloaded again unless somebody
 * takes a seat. */
typedef void run_fetched_fn(void *context, struct run *run);

/* Calls back at once where the run is live, or `id` is 0. */
void run_fetch(struct host *host, int64_t id, run_fetched_fn *done, void *context);
