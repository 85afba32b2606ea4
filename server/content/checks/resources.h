/* How many players a campaign can provide for: how many of each item there are, and how often each
 * rule can run. Counts stop at RESOURCES_PLENTY, and err upward, so a smaller one is a true
 * shortage. */
#pragma once

#include "server/content/checks/walkthrough.h"

/* Enough for any party. */
enum { RESOURCES_PLENTY = PARTY_MAX };

struct flag_changes {
    int sets; /* How often it can be set, and cleared. */
    int clears;
    /* The last rules that do so, or null. */
    const struct rule *setter;
    const struct rule *clearer;
    size_t setter_level;
    size_t clearer_level;
};

struct resources {
    const struct campaign *campaign;
    int *items;
    int keys;
    struct flag_changes *flags; /* By text_id. */
};

/* Once the walk has been through every level. */
struct resources resources_count(const struct walkthrough *walk);
void resources_free(struct resources *resources);

/* What holds a rule back, and to how many. */
struct allowance {
    int count;
    const struct rule_condition *cause; /* Null where it is `once`, or the item to pick up. */
};

/* How often a rule's `do` can run, or with `otherwise` its `else`. */
struct allowance resources_runs(const struct resources *resources, size_t level,
                                const struct rule *rule, bool otherwise);
/* How many players can bring about a rule's `do`, or its `else`, each for themselves. */
struct allowance resources_players(const struct resources *resources, size_t level,
                                   const struct rule *rule, bool otherwise);

static inline int resources_sum(int first, int second)
{
    return int_min(first + second, RESOURCES_PLENTY);
}
