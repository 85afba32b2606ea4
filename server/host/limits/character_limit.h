/* The rate limit on making characters, by `new` or by `join`. Every character ends in a score and
 * an announcement, so it limits those too. It is counted for the account, which reconnecting does
 * not change, and for the address, which further names do not change. */
#pragma once

#include "server/host/limits/address_usage.h"

struct character_limit {
    struct rate account_rate;
    struct rate address_rate;
    struct id_map by_account;
    /* The same, the longest unused first. Each stays until its bucket is full. */
    TAILQ_HEAD(, account_bucket) by_use;
};

/* A rate of 0 is no limit. */
void character_limit_init(struct character_limit *limit, int per_minute);
void character_limit_set(struct character_limit *limit, int per_minute);
void character_limit_free(struct character_limit *limit);

/* Whether there is room for one more. It counts nothing, so a refused `join` costs nothing. */
bool character_limit_allows(const struct character_limit *limit, int64_t account,
                            const struct address_usage *usage, uint64_t now_ms);
void character_limit_count(struct character_limit *limit, int64_t account,
                           struct address_usage *usage, uint64_t now_ms);
