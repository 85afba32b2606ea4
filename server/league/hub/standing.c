#include "server/league/hub/standing.h"

#include "common/base/mem.h"

/* The two allowances are in work: what a member may have beyond its earnings. */
enum { SHARE = 10, CHECKING_ALLOWANCE_MS = 30000, ASKING_ALLOWANCE_MS = 90000 };

struct standing *standing_of(standing_list *standings, int64_t member)
{
    VEC_EACH (struct standing *, standing, standings)
        if ((*standing)->member == member)
            return *standing;
    struct standing *standing = mem_alloc(1, sizeof *standing);
    standing->member = member;
    *VEC_PUSH(standings) = standing;
    return standing;
}

void standings_free(standing_list *standings)
{
    VEC_EACH (struct standing *, standing, standings)
        free(*standing);
    VEC_FREE(standings);
}

static uint64_t debt_ms(const struct standing *standing, uint64_t now_ms)
{
    return standing->paid_at_ms > now_ms ? (standing->paid_at_ms - now_ms) / SHARE : 0;
}

void standing_charge(struct standing *standing, uint64_t work_ms, uint64_t now_ms)
{
    if (standing->paid_at_ms < now_ms)
        standing->paid_at_ms = now_ms;
    standing->paid_at_ms += work_ms * SHARE;
}

bool standing_may_check(const struct standing *standing, uint64_t now_ms)
{
    return debt_ms(standing, now_ms) < CHECKING_ALLOWANCE_MS;
}

bool standing_may_ask(const struct standing *standing, uint64_t now_ms)
{
    return debt_ms(standing, now_ms) < ASKING_ALLOWANCE_MS;
}
