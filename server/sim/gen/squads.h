/* Squads: monsters of a department that are met together. They are counted by their XP, so that a
 * floor of squads is worth what a floor of single monsters would be. */
#pragma once

#include "common/base/rng.h"
#include "server/sim/definitions/campaign.h"

/* What may still be spent on squads. */
struct squad_budget {
    const struct campaign *campaign;
    const struct department_def *department;
    int depth;
    int64_t xp; /* In hundredths. */
};

/* As much as so many monsters or groups would be worth, if they were rolled for the depth. It is
 * nothing where the department is null, or none of its squads lives at that depth. */
struct squad_budget squads_budget(const struct campaign *campaign,
                                  const struct department_def *department, int depth, int rolls);
/* Picks a squad and pays for it. Null once the budget is spent. */
const index_list *squads_draw(struct squad_budget *budget, struct rng *rng);
