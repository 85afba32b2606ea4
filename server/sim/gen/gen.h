/* Generated floors. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/campaign.h"

/* A vault that is wider or taller than this is never set in. */
enum { GEN_VAULT_SIDE_MAX = 25 };

/* Lays out a level for one player, from `rng` alone. The start holds the stairs back; the rules
 * take them away on a campaign's first level. The caller frees the plan's tiles and placements. */
void gen_plan(struct plan *plan, const struct campaign *campaign, const struct level_def *level,
              struct rng *rng);
