/* Reproducible random streams. Roll once per statement: C leaves the order of arguments open. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct rng {
    uint64_t key;
    uint64_t rolls;
};

/* The streams of one seed do not depend on each other. */
struct rng rng_stream(uint64_t seed, uint64_t stream);

uint64_t rng_next(struct rng *rng);
/* From 0 to `bound` - 1. `bound` is positive. */
int rng_below(struct rng *rng, int bound);
/* From `low` to `high`, both included. */
int rng_range(struct rng *rng, int low, int high);
bool rng_percent(struct rng *rng, int percent);
