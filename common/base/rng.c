#include "common/base/rng.h"

#include <assert.h>

#include "common/base/hash.h"

struct rng rng_stream(uint64_t seed, uint64_t stream)
{
    return (struct rng){.key = hash_number(hash_number(0, seed), stream)};
}

uint64_t rng_next(struct rng *rng)
{
    return hash_number(rng->key, rng->rolls++);
}

/* With 64 bits against a bound of 31, the remainder's bias is below one in eight billion. */
int rng_below(struct rng *rng, int bound)
{
    assert(bound > 0);
    return (int)(rng_next(rng) % (uint64_t)bound);
}

int rng_range(struct rng *rng, int low, int high)
{
    return low + rng_below(rng, high - low + 1);
}

bool rng_percent(struct rng *rng, int percent)
{
    return rng_below(rng, 100) < percent;
}
