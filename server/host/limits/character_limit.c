#include "server/host/limits/character_limit.h"

#include "common/base/mem.h"

/* An address may be a whole party's, or a class's that starts all at once. */
enum { BURST = 10, ACCOUNTS_PER_ADDRESS = 8 };

struct account_bucket {
    int64_t account;
    struct bucket bucket;
    TAILQ_ENTRY(account_bucket) link;
};

void character_limit_init(struct character_limit *limit, int per_minute)
{
    *limit = (struct character_limit){.account_rate = {per_minute, MINUTE_MS, BURST},
                                      .address_rate = {ACCOUNTS_PER_ADDRESS * per_minute, MINUTE_MS,
                                                       ACCOUNTS_PER_ADDRESS * BURST}};
    TAILQ_INIT(&limit->by_use);
}

static void forget_unused(struct character_limit *limit, bool all, uint64_t now_ms)
{
    struct account_bucket *oldest = TAILQ_FIRST(&limit->by_use);
    while (oldest && (all || bucket_is_full(&oldest->bucket, now_ms))) {
        struct account_bucket *next = TAILQ_NEXT(oldest, link);
        TAILQ_REMOVE(&limit->by_use, oldest, link);
        table_remove(&limit->by_account, oldest->account);
        free(oldest);
        oldest = next;
    }
}

void character_limit_free(struct character_limit *limit)
{
    forget_unused(limit, true, 0);
    table_free(&limit->by_account);
}

static bool has_token(struct bucket copy, struct rate rate, uint64_t now_ms)
{
    return bucket_take(&copy, rate, 1, now_ms);
}

bool character_limit_allows(const struct character_limit *limit, int64_t account,
                            const struct visitor *visitor, uint64_t now_ms)
{
    const struct account_bucket *own = table_get(&limit->by_account, account);
    return (!own || has_token(own->bucket, limit->account_rate, now_ms)) &&
           has_token(visitor->new_characters, limit->address_rate, now_ms);
}

void character_limit_count(struct character_limit *limit, int64_t account, struct visitor *visitor,
                           uint64_t now_ms)
{
    forget_unused(limit, false, now_ms);
    struct account_bucket *own = table_get(&limit->by_account, account);
    if (own) {
        TAILQ_REMOVE(&limit->by_use, own, link);
    } else {
        own = mem_alloc(1, sizeof *own);
        own->account = account;
        table_add(&limit->by_account, account, own);
    }
    TAILQ_INSERT_TAIL(&limit->by_use, own, link);
    bucket_take(&own->bucket, limit->account_rate, 1, now_ms);
    bucket_take(&visitor->new_characters, limit->address_rate, 1, now_ms);
}
