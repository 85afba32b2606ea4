#include "server/content/checks/resources.h"

#include "common/base/mem.h"

/* What one rule gives may be what another needs. Each round follows such chains one link further.
 */
enum { ROUNDS = 6 };

static bool same_subject(const struct rule *a, const struct rule *b)
{
    return a->event == b->event && a->name == b->name && a->kind == b->kind &&
           a->has_pos == b->has_pos && pos_equal(a->pos, b->pos) &&
           a->has_terrain == b->has_terrain && a->terrain == b->terrain;
}

static bool takes(const rule_action_list *actions, int item)
{
    VEC_EACH (const struct rule_action, action, actions)
        if (action->kind == RULE_TAKE && action->index == item)
            return true;
    return false;
}

/* One branch of a rule, and what is asked about it. */
struct branch {
    const struct resources *resources;
    size_t level;
    const struct rule *rule;
    bool otherwise;
    bool counts_players; /* Else runs, of which one player with one item may have any number. */
};

static const rule_action_list *actions_of(const struct branch *branch)
{
    return branch->otherwise ? &branch->rule->otherwise : &branch->rule->actions;
}

/* Whether getting by the rule is what has `changer` change the flag. */
static bool follows_from(const struct branch *branch, const struct rule *changer, size_t level)
{
    if (!changer)
        return false;
    if (level == branch->level && same_subject(changer, branch->rule))
        return true;
    return branch->counts_players && level > branch->level;
}

/* How often the branch can find the condition as it needs it. */
static int times_met(const struct branch *branch, const struct rule_condition *condition)
{
    bool wanted = condition->negated == branch->otherwise; /* Carried, or set. */
    if (condition->item != DEF_NONE) {
        /* Even for `anyoneHas`, since whoever carries one may go ahead and never come back. */
        bool uses_one = branch->counts_players || takes(actions_of(branch), condition->item);
        return wanted && uses_one ? branch->resources->items[condition->item] : RESOURCES_PLENTY;
    }
    if (condition->test != TEST_FLAG)
        return RESOURCES_PLENTY;
    const struct flag_changes *flag = &branch->resources->flags[condition->flag];
    if (wanted)
        return flag->sets && flag->clears >= flag->sets &&
                       follows_from(branch, flag->clearer, flag->clearer_level)
                   ? flag->sets
                   : RESOURCES_PLENTY;
    return flag->sets > flag->clears && follows_from(branch, flag->setter, flag->setter_level)
               ? resources_sum(1, flag->clears)
               : RESOURCES_PLENTY;
}

/* `do` needs all of the conditions to hold, and `else` any one to fail. */
static struct allowance allowance_of(const struct branch *branch)
{
    struct allowance allowance = {.count = branch->otherwise ? 0 : RESOURCES_PLENTY};
    VEC_EACH (const struct rule_condition, condition, &branch->rule->conditions) {
        int times = times_met(branch, condition);
        if (branch->otherwise)
            allowance = (struct allowance){resources_sum(allowance.count, times), condition};
        else if (times < allowance.count)
            allowance = (struct allowance){times, condition};
    }
    return allowance;
}

static struct allowance allowance_within_once(const struct branch *branch)
{
    struct allowance allowance = allowance_of(branch);
    bool once = branch->rule->event == RULE_ON_ENTER || (branch->rule->once && !branch->otherwise);
    int most = once ? 1 : RESOURCES_PLENTY;
    /* Whoever a pick-up sends away takes the item with them. */
    if (branch->counts_players && branch->rule->item != DEF_NONE)
        most = int_min(most, branch->resources->items[branch->rule->item]);
    return allowance.count > most ? (struct allowance){.count = most} : allowance;
}

struct allowance resources_runs(const struct resources *resources, size_t level,
                                const struct rule *rule, bool otherwise)
{
    return allowance_within_once(&(struct branch){resources, level, rule, otherwise, false});
}

struct allowance resources_players(const struct resources *resources, size_t level,
                                   const struct rule *rule, bool otherwise)
{
    return allowance_within_once(&(struct branch){resources, level, rule, otherwise, true});
}

static void add_items(struct resources *resources, int item, int count)
{
    if (item < 0)
        return;
    resources->items[item] = resources_sum(resources->items[item], count);
    if (resources->campaign->items.at[item].type == ITEM_KEY)
        resources->keys = resources_sum(resources->keys, count);
}

static void add_placements(struct resources *resources, const struct plan *plan, bool may_recur)
{
    VEC_EACH (const struct placement, thing, &plan->placements) {
        bool is_found = thing->kind == PLACE_ITEM || thing->kind == PLACE_CHEST;
        if (thing->def < 0 ||
            (!is_found && thing->kind != PLACE_VENDING && thing->kind != PLACE_CASE))
            continue;
        /* A machine's or a case's stock grows with the party. */
        int count =
            thing->amount ? thing->amount : resources->campaign->items.at[thing->def].bundle;
        add_items(resources, thing->def, is_found && !may_recur ? count : RESOURCES_PLENTY);
    }
}

static void add_actions(struct resources *resources, size_t level, const struct rule *rule,
                        const rule_action_list *actions, int runs)
{
    VEC_EACH (const struct rule_action, action, actions) {
        struct flag_changes *flag = &resources->flags[action->text];
        if (action->kind == RULE_GIVE)
            add_items(resources, action->index, runs);
        if (action->kind == RULE_SET || action->kind == RULE_TOGGLE) {
            flag->sets = resources_sum(flag->sets, runs);
            flag->setter = rule;
            flag->setter_level = level;
        }
        if (action->kind == RULE_CLEAR || action->kind == RULE_TOGGLE) {
            flag->clears = resources_sum(flag->clears, runs);
            flag->clearer = rule;
            flag->clearer_level = level;
        }
    }
}

/* Without an `earlier` count, every rule is taken to run without end. */
static void add_rules(struct resources *resources, size_t level, const struct resources *earlier)
{
    VEC_EACH (const struct rule, rule, &resources->campaign->levels.at[level].rules) {
        add_actions(resources, level, rule, &rule->actions,
                    earlier ? resources_runs(earlier, level, rule, false).count : RESOURCES_PLENTY);
        add_actions(resources, level, rule, &rule->otherwise,
                    earlier ? resources_runs(earlier, level, rule, true).count : RESOURCES_PLENTY);
    }
}

static struct resources count_once(const struct walkthrough *walk, const struct resources *earlier)
{
    const struct campaign *campaign = walk->campaign;
    struct resources resources = {
        .campaign = campaign,
        .items = mem_alloc(campaign->items.count, sizeof *resources.items),
        .flags = mem_alloc(campaign->texts.count, sizeof *resources.flags)};
    for (int i = 0; i < (int)campaign->items.count && walk->has_rolled_items; i++)
        if (campaign->items.at[i].rarity.weight)
            add_items(&resources, i, RESOURCES_PLENTY);
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        for (size_t i = 0; i < kit->items.count && !campaign->has_player_stats; i++)
            add_items(&resources, kit->items.at[i], RESOURCES_PLENTY);
    bool has_generated = false;
    for (size_t i = 0; i < campaign->levels.count; i++) {
        const struct level_def *level = &campaign->levels.at[i];
        has_generated |= level->generated;
        add_items(&resources, level->supply_item, RESOURCES_PLENTY);
        add_placements(&resources, &level->plan, false);
        add_rules(&resources, i, earlier);
    }
    for (size_t i = 0; i < campaign->vaults.count && has_generated; i++)
        add_placements(&resources, &campaign->vaults.at[i].plan, true);
    for (size_t i = 0; i < campaign->lairs.count && has_generated; i++)
        add_placements(&resources, &campaign->lairs.at[i].plan, true);
    return resources;
}

struct resources resources_count(const struct walkthrough *walk)
{
    struct resources resources = count_once(walk, NULL);
    for (int round = 1; round < ROUNDS; round++) {
        struct resources closer = count_once(walk, &resources);
        resources_free(&resources);
        resources = closer;
    }
    return resources;
}

void resources_free(struct resources *resources)
{
    free(resources->items);
    free(resources->flags);
}
