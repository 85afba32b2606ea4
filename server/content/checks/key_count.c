#include "server/content/checks/key_count.h"

static bool is_key(const struct campaign *campaign, int item)
{
    return item >= 0 && campaign->items.at[item].type == ITEM_KEY;
}

static bool gives_key(const struct campaign *campaign, const rule_action_list *actions)
{
    VEC_EACH (const struct rule_action, action, actions)
        if (action->kind == RULE_GIVE && is_key(campaign, action->index))
            return true;
    return false;
}

static bool hands_out_keys(const struct campaign *campaign, const struct level_def *level)
{
    VEC_EACH (const struct placement, thing, &level->plan.placements)
        if (thing->kind == PLACE_VENDING && is_key(campaign, thing->def))
            return true;
    VEC_EACH (const struct rule, rule, &level->rules)
        if (gives_key(campaign, &rule->actions) || gives_key(campaign, &rule->otherwise))
            return true;
    return is_key(campaign, level->supply_item);
}

static bool can_count_keys(const struct walkthrough *walk)
{
    const struct campaign *campaign = walk->campaign;
    VEC_EACH (const struct level_def, level, &campaign->levels)
        if (hands_out_keys(campaign, level))
            return false;
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        for (size_t i = 0; i < kit->items.count && !campaign->has_player_stats; i++)
            if (is_key(campaign, kit->items.at[i]))
                return false;
    return !walk->has_rolled_items;
}

struct tally {
    int64_t keys;
    int64_t locks;
};

/* Only what is in reach, and no door that something else opens. */
static struct tally tally_level(const struct campaign *campaign, const struct walked_level *level)
{
    const struct plan *plan = &level->def->plan;
    struct tally tally = {0};
    for (size_t i = 0; i < size_area(plan->size); i++)
        tally.locks += tile_terrain(plan->tiles[i]) == TERRAIN_DOOR_LOCKED &&
                       (level->marks[i] & (WALK_TOUCHED | WALK_OPENED)) == WALK_TOUCHED;
    VEC_EACH (const struct placement, thing, &plan->placements) {
        if (!(level->marks[size_index(plan->size, thing->pos)] & WALK_TOUCHED))
            continue;
        tally.locks += thing->kind == PLACE_CHEST;
        if ((thing->kind == PLACE_ITEM || thing->kind == PLACE_CHEST) &&
            is_key(campaign, thing->def))
            tally.keys +=
                thing->amount ? thing->amount : int_max(1, campaign->items.at[thing->def].bundle);
    }
    return tally;
}

void key_count_warn(const struct walkthrough *walk, const draft_list *drafts)
{
    if (!can_count_keys(walk))
        return;
    struct tally total = {0};
    const struct draft *last_locked = NULL;
    for (size_t i = 0; i < drafts->count; i++) {
        if (!walk->levels[i].marks)
            return;
        struct tally tally = tally_level(walk->campaign, &walk->levels[i]);
        total.keys += tally.keys;
        total.locks += tally.locks;
        if (tally.locks)
            last_locked = &drafts->at[i];
    }
    /* With no key at all, whatever is locked away has had a warning of its own. */
    if (last_locked && total.keys && total.keys < total.locks)
        SITE_WARNING(&last_locked->site,
                     "the campaign has %lld locked doors and chests, and keys for only %lld, since "
                     "each uses one up; add keys, unless players are meant to choose",
                     (long long)total.locks, (long long)total.keys);
}
