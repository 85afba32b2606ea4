#include "server/sim/gen/squads.h"

static bool lives_at(const struct monster_def *def, int depth)
{
    return depth >= def->rarity.min_floor && depth <= def->rarity.max_floor;
}

/* In hundredths. A monster that is worth nothing still counts, so that every budget runs out. */
static int64_t worth(const struct monster_def *def)
{
    return 100 * (int64_t)int_max(def->xp, 1);
}

/* Nothing where one of its members does not live at the depth. */
static int64_t squad_worth(const struct squad_budget *budget, const index_list *squad)
{
    int64_t total = 0;
    VEC_EACH (const int, member, squad) {
        const struct monster_def *def = &budget->campaign->monsters.at[*member];
        if (!lives_at(def, budget->depth))
            return 0;
        total += worth(def);
    }
    return total;
}

struct squad_budget squads_budget(const struct campaign *campaign,
                                  const struct department_def *department, int depth, int rolls)
{
    struct squad_budget budget = {campaign, department, depth, 0};
    bool any_suits = false;
    for (size_t i = 0; department && i < department->squads.count; i++)
        any_suits |= squad_worth(&budget, &department->squads.at[i]) > 0;
    int64_t total = 0;
    int64_t weights = 0;
    VEC_EACH (const struct monster_def, def, &campaign->monsters) {
        int weight = lives_at(def, depth) ? def->rarity.weight : 0;
        total += worth(def) * def->group * weight;
        weights += weight;
    }
    if (any_suits && weights > 0)
        budget.xp = total / weights * rolls;
    return budget;
}

/* The last squad comes with the chance that what is left would pay for it, so the mean is right. */
const index_list *squads_draw(struct squad_budget *budget, struct rng *rng)
{
    if (budget->xp <= 0)
        return NULL;
    const index_list *chosen = NULL;
    int suited = 0;
    VEC_EACH (const index_list, squad, &budget->department->squads)
        if (squad_worth(budget, squad) > 0 && rng_below(rng, ++suited) == 0)
            chosen = squad;
    int64_t price = chosen ? squad_worth(budget, chosen) : 0;
    bool is_paid = price > 0 && (int64_t)(rng_next(rng) % (uint64_t)price) < budget->xp;
    budget->xp -= price;
    return is_paid ? chosen : NULL;
}
