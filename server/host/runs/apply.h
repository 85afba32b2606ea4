/* The one way into a world, and the discipline that makes a run durable: every input is journalled,
 * and all that tells of it waits for the run's `last_write`. */
#pragma once

#include "server/host/runs/run.h"

/* Applies an input, journals it, tells everyone who sees it, and scores whoever it ended. */
struct outcome run_apply(struct run *run, const struct input *input);

/* Where the world cannot be written, it logs that, and the last snapshot and the journal stay. */
void run_snapshot(struct run *run);
