#include "server/league/hub/allowance.h"

#include "common/base/mem.h"

/* The last two are the work that a member may have beyond its earnings. */
enum { SHARE = 10, CHECKING_DEBT_MS_MAX = 30000, ASKING_DEBT_MS_MAX = 90000 };

struct allowance *allowance_of(allowance_list *allowances, int64_t member)
{
    VEC_EACH (struct allowance *, allowance, allowances)
        if ((*allowance)->member == member)
            return *allowance;
    struct allowance *allowance = mem_alloc(1, sizeof *allowance);
    allowance->member = member;
    *VEC_PUSH(allowances) = allowance;
    return allowance;
}

void allowances_free(allowance_list *allowances)
{
    VEC_EACH (struct allowance *, allowance, allowances)
        free(*allowance);
    VEC_FREE(allowances);
}

static uint64_t debt_ms(const struct allowance *allowance, uint64_t now_ms)
{
    return allowance->paid_at_ms > now_ms ? (allowance->paid_at_ms - now_ms) / SHARE : 0;
}

void allowance_charge(struct allowance *allowance, uint64_t work_ms, uint64_t now_ms)
{
    if (allowance->paid_at_ms < now_ms)
        allowance->paid_at_ms = now_ms;
    allowance->paid_at_ms += work_ms * SHARE;
}

bool allowance_may_check(const struct allowance *allowance, uint64_t now_ms)
{
    return debt_ms(allowance, now_ms) < CHECKING_DEBT_MS_MAX;
}

bool allowance_may_ask(const struct allowance *allowance, uint64_t now_ms)
{
    return debt_ms(allowance, now_ms) < ASKING_DEBT_MS_MAX;
}
