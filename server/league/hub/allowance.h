/* What a running league remembers of each member: how much of the league's time it has had, and
 * what it has under way. A member earns a tenth of all time, and can save up some of it. */
#pragma once

#include "common/base/vec.h"
#include "server/league/wire.h"

struct allowance {
    int64_t member;
    uint64_t paid_at_ms;      /* When it will have earned all that it has had. */
    struct league_call *call; /* Or null. */
    bool is_checking;         /* A run of its own awaits a verdict. */
    /* For a member that hung up before the verdict, and sends the file again. */
    struct digest last_file;
    struct verdict last_verdict;
};

typedef VEC(struct allowance *) allowance_list;

/* Adds one where there is none. It lasts as long as the list. */
struct allowance *allowance_of(allowance_list *allowances, int64_t member);
void allowances_free(allowance_list *allowances);

void allowance_charge(struct allowance *allowance, uint64_t work_ms, uint64_t now_ms);
/* Checks stop well before questions do, so that a backlog of runs leaves the board fresh. */
bool allowance_may_check(const struct allowance *allowance, uint64_t now_ms);
bool allowance_may_ask(const struct allowance *allowance, uint64_t now_ms);
