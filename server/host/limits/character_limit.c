#include "server/host/limits/character_limit.h"

#include "common/base/mem.h"

/* An address may be a whole party's, or a class's that starts all at once. */
enum { BURST = 10, ACCOUNTS_PER_ADDRESS = 8 };

struct account_bucket {
    int64_t account;
    struct token_bucket bucket;
    TAILQ_ENTRY(account_bucket) link;
};

void character_limit_set(struct character_limit *limit, int per_minute)
{
    limit->account_rate = (struct rate){per_minute, MINUTE_MS, BURST};
    limit->address_rate =
        (struct rate){ACCOUNTS_PER_ADDRESS * per_minute, MINUTE_MS, ACCOUNTS_PER_ADDRESS * BURST};
}

void character_limit_init(struct character_limit *limit, int per_minute)
{
    *limit = (struct character_limit){0};
    character_limit_set(limit, per_minute);
    TAILQ_INIT(&limit->by_use);
}

static void forget_unused(struct character_limit *limit, bool all, uint64_t now_ms)
{
    struct account_bucket *oldest = TAILQ_FIRST(&limit->by_use);
    while (oldest && (all || token_bucket_is_full(&oldest->bucket, now_ms))) {
        struct account_bucket *next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&limit->by_use, oldest, link);
        id_map_remove(&limit->by_account, oldest->account);
        free(oldest);
        oldest = next;
    }
}

void character_limit_free(struct character_limit *limit)
{
    forget_unused(limit, true, 0);
    id_map_free(&limit->by_account);
}

static bool has_token(struct token_bucket copy, struct rate rate, uint64_t now_ms)
{
    return token_bucket_take(&copy, rate, 1, now_ms);
}

bool character_limit_allows(const struct character_limit *limit, int64_t account,
                            const struct address_usage *usage, uint64_t now_ms)
{
    const struct account_bucket *own = id_map_get(&limit->by_account, account);
    return (!own || has_token(own->bucket, limit->account_rate, now_ms)) &&
           has_token(usage->new_characters, limit->address_rate, now_ms);
}

void character_limit_count(struct character_limit *limit, int64_t account,
                           struct address_usage *usage, uint64_t now_ms)
{
    forget_unused(limit, false, now_ms);
    struct account_bucket *own = id_map_get(&limit->by_account, account);
    if (own) {
        TAILQ_REMOVE(&limit->by_use, own, link);
    } else {
        own = mem_alloc(1, sizeof *own);
        own->account = account;
        id_map_add(&limit->by_account, account, own);
    }
    TAILQ_INSERT_TAIL(&limit->by_use, own, link);
    token_bucket_take(&own->bucket, limit->account_rate, 1, now_ms);
    token_bucket_take(&usage->new_characters, limit->address_rate, 1, now_ms);
}
