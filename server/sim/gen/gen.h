/* Generated floors. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/campaign.h"

/* Lays out a level for one player, from `rng` alone. The start holds the stairs back; the rules
 * take them away on a campaign's first level. The caller frees the plan's tiles and placements. */
void gen_plan(struct plan *plan, const struct campaign *campaign, const struct level_def *level,
              struct rng *rng);
