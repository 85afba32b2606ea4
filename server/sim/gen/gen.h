/* Generated floors. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/campaign.h"

/* A vault that is wider or taller than this is never set in. */
enum { GEN_VAULT_SIDE_MAX = 25 };

/* What a floor is to be. */
struct gen_brief {
    const struct level_def *level;
    const struct department_def *department; /* May be null. */
    /* Where its two ways onward lead. Both are null for a floor with one. */
    const struct department_def *fork[2];
};

/* Lays out a level for one player, from `rng` alone. The start holds the stairs back; the rules
 * take them away on a campaign's first level. */
void gen_plan(struct plan *plan, const struct campaign *campaign, const struct gen_brief *brief,
              struct rng *rng);
void gen_free_plan(struct plan *plan);
