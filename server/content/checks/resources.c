#include "server/content/checks/resources.h"

#include "common/base/mem.h"

/* What one rule gives may be what another needs. Each round follows such chains one link further.
 */
enum { ROUNDS = 6 };

static bool same_subject(const struct rule *a, const struct rule *b)
{
    return a->event == b->event && a->name == b->name && a->has_pos == b->has_pos &&
           pos_equal(a->pos, b->pos) && a->has_terrain == b->has_terrain &&
           a->terrain == b->terrain;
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
    const struct supply *supply;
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
        bool uses_one = branch->counts_players || takes(actions_of(branch), condition->item);
        return wanted && uses_one ? branch->supply->items[condition->item] : SUPPLY_PLENTY;
    }
    const struct flag_supply *flag = &branch->supply->flags[condition->flag];
    if (wanted)
        return flag->sets && flag->clears >= flag->sets &&
                       follows_from(branch, flag->clearer, flag->clearer_level)
                   ? flag->sets
                   : SUPPLY_PLENTY;
    return flag->sets > flag->clears && follows_from(branch, flag->setter, flag->setter_level)
               ? supply_sum(1, flag->clears)
               : SUPPLY_PLENTY;
}

/* `do` needs all of the conditions to hold, and `else` any one to fail. */
static struct allowance allowance_of(const struct branch *branch)
{
    struct allowance allowance = {.count = branch->otherwise ? 0 : SUPPLY_PLENTY};
    VEC_EACH (const struct rule_condition, condition, &branch->rule->conditions) {
        int times = times_met(branch, condition);
        if (branch->otherwise)
            allowance = (struct allowance){supply_sum(allowance.count, times), condition};
        else if (times < allowance.count)
            allowance = (struct allowance){times, condition};
    }
    return allowance;
}

static struct allowance allowance_within_once(const struct branch *branch)
{
    struct allowance allowance = allowance_of(branch);
    bool once = branch->rule->event == RULE_ON_ENTER || (branch->rule->once && !branch->otherwise);
    return once && allowance.count > 1 ? (struct allowance){.count = 1} : allowance;
}

struct allowance supply_runs(const struct supply *supply, size_t level, const struct rule *rule,
                             bool otherwise)
{
    return allowance_within_once(&(struct branch){supply, level, rule, otherwise, false});
}

struct allowance supply_players(const struct supply *supply, size_t level, const struct rule *rule,
                                bool otherwise)
{
    return allowance_within_once(&(struct branch){supply, level, rule, otherwise, true});
}

static void add_items(struct supply *supply, int item, int count)
{
    if (item < 0)
        return;
    supply->items[item] = supply_sum(supply->items[item], count);
    if (supply->campaign->items.at[item].type == ITEM_KEY)
        supply->keys = supply_sum(supply->keys, count);
}

static void add_placements(struct supply *supply, const struct plan *plan, bool may_recur)
{
    VEC_EACH (const struct placement, thing, &plan->placements) {
        bool is_found = thing->kind == PLACE_ITEM || thing->kind == PLACE_CHEST;
        if (thing->def < 0 || (!is_found && thing->kind != PLACE_VENDING))
            continue;
        /* A machine's stock grows with the party. */
        int count = thing->amount ? thing->amount : supply->campaign->items.at[thing->def].bundle;
        add_items(supply, thing->def, is_found && !may_recur ? count : SUPPLY_PLENTY);
    }
}

static void add_actions(struct supply *supply, size_t level, const struct rule *rule,
                        const rule_action_list *actions, int runs)
{
    VEC_EACH (const struct rule_action, action, actions) {
        struct flag_supply *flag = &supply->flags[action->text];
        if (action->kind == RULE_GIVE)
            add_items(supply, action->index, runs);
        if (action->kind == RULE_SET || action->kind == RULE_TOGGLE) {
            flag->sets = supply_sum(flag->sets, runs);
            flag->setter = rule;
            flag->setter_level = level;
        }
        if (action->kind == RULE_CLEAR || action->kind == RULE_TOGGLE) {
            flag->clears = supply_sum(flag->clears, runs);
            flag->clearer = rule;
            flag->clearer_level = level;
        }
    }
}

/* Without an `earlier` count, every rule is taken to run without end. */
static void add_rules(struct supply *supply, size_t level, const struct supply *earlier)
{
    VEC_EACH (const struct rule, rule, &supply->campaign->levels.at[level].rules) {
        add_actions(supply, level, rule, &rule->actions,
                    earlier ? supply_runs(earlier, level, rule, false).count : SUPPLY_PLENTY);
        add_actions(supply, level, rule, &rule->otherwise,
                    earlier ? supply_runs(earlier, level, rule, true).count : SUPPLY_PLENTY);
    }
}

static struct supply count_once(const struct walkthrough *walk, const struct supply *earlier)
{
    const struct campaign *campaign = walk->campaign;
    struct supply supply = {.campaign = campaign,
                            .items = mem_alloc(campaign->items.count, sizeof *supply.items),
                            .flags = mem_alloc(campaign->texts.count, sizeof *supply.flags)};
    for (int i = 0; i < (int)campaign->items.count && walk->has_rolled_items; i++)
        if (campaign->items.at[i].rarity.weight)
            add_items(&supply, i, SUPPLY_PLENTY);
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        for (size_t i = 0; i < kit->items.count && !campaign->has_player_stats; i++)
            add_items(&supply, kit->items.at[i], SUPPLY_PLENTY);
    bool has_generated = false;
    for (size_t i = 0; i < campaign->levels.count; i++) {
        const struct level_def *level = &campaign->levels.at[i];
        has_generated |= level->generated;
        add_items(&supply, level->supply_item, SUPPLY_PLENTY);
        add_placements(&supply, &level->plan, false);
        add_rules(&supply, i, earlier);
    }
    for (size_t i = 0; i < campaign->vaults.count && has_generated; i++)
        add_placements(&supply, &campaign->vaults.at[i].plan, true);
    return supply;
}

struct supply supply_count(const struct walkthrough *walk)
{
    struct supply supply = count_once(walk, NULL);
    for (int round = 1; round < ROUNDS; round++) {
        struct supply closer = count_once(walk, &supply);
        supply_free(&supply);
        supply = closer;
    }
    return supply;
}

void supply_free(struct supply *supply)
{
    free(supply->items);
    free(supply->flags);
}
