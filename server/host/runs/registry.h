/* The runs that are in memory. One that nobody plays or watches is saved and unloaded by a sweep,
 * which comes between callbacks, so that no handler has a run vanish under it. */
#pragma once

#include <uv.h>

#include "server/host/runs/run.h"

struct runs;

struct runs *runs_new(uv_loop_t *loop, struct store *store, struct catalogue *catalogue,
                      const struct run_observer *observer);
/* Once every run has been unloaded. */
void runs_free(struct runs *runs);
const struct run_shared *runs_shared(const struct runs *runs);

/* These two include runs that are still loading. The first returns null where there is none. */
struct run *runs_find(const struct runs *runs, int64_t id);
size_t runs_count(const struct runs *runs);
/* The loaded runs that are not private. Both return null where there is none. */
const struct run *runs_newest_public(const struct runs *runs);
const struct run *runs_next_public(const struct run *run);

/* Stores a run that has no member yet. It is unloaded unless somebody enters it at once. */
struct run *run_create(struct runs *runs, const struct store_run *stored,
                       struct campaign_version *version, uint64_t seed);
/* Has the next sweep unload it, if it has nobody then. */
void run_release(struct run *run);
/* For whoever cannot wait for the loop to sweep. */
bool runs_need_sweep(const struct runs *runs);
void runs_sweep(struct runs *runs);

/* The steps of loading. run_open() takes the world, and makes the run live. */
struct run *run_allocate(struct runs *runs, int64_t id);
void run_open(struct run *run, struct world *world);
void run_free(struct run *run);
