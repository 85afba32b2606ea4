/* Generated floors. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/campaign.h"

/* A vault that is wider or taller than this is never set in. */
enum { GEN_VAULT_SIDE_MAX = 25 };
/* A lair always is, in the columns that styles leave free. */
enum { GEN_LAIR_SIDE_MAX = 21 };
/* Between two stairs onward, so that each sign is beside its own stairs alone. */
enum { GEN_FORK_DISTANCE_MIN = 3 };

/* What a floor is to be. */
struct gen_brief {
    const struct level_def *level;
    const struct department_def *department; /* May be null. */
    const struct vault_def *lair;            /* Likewise. */
    /* Where its two ways onward lead. Both are null for a floor with one. */
    const struct department_def *fork[2];
};

/* Lays out a level for one player, from `rng` alone. The start holds the stairs back; the rules
 * take them away on a campaign's first level. */
void gen_plan(struct plan *plan, const struct campaign *campaign, const struct gen_brief *brief,
              struct rng *rng);
void gen_free_plan(struct plan *plan);

/* Where the sign of these stairs stands in a lair's drawing. False where no cell is bare. */
bool gen_lair_sign_post(const struct plan *lair, struct pos stairs, struct pos *post);
