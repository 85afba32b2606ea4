#include "server/content/checks/unreachable.h"

#include "server/content/checks/bottlenecks.h"

static bool leads_on(const rule_action_list *actions)
{
    VEC_EACH (const struct rule_action, action, actions)
        if (action->kind == RULE_GO || action->kind == RULE_WIN)
            return true;
    return false;
}

static bool has_other_ending(const struct campaign *campaign, const struct level_def *level)
{
    VEC_EACH (const struct placement, thing, &level->plan.placements)
        if (thing->kind == PLACE_MONSTER && thing->def >= 0 &&
            campaign->monsters.at[thing->def].boss &&
            !campaign->monsters.at[thing->def].holds_floor)
            return true;
    VEC_EACH (const struct rule, rule, &level->rules)
        if (leads_on(&rule->actions) || leads_on(&rule->otherwise))
            return true;
    return false;
}

static const char *cure_for(const struct walked_level *level)
{
    return level->locks.count ? "open a way to it, or put a key where players can get one"
                              : "open a way to it from the start";
}

static void warn_of_stairs(const struct walkthrough *walk, const struct walked_level *level,
                           const struct plan_builder *builder)
{
    const struct plan *plan = &level->def->plan;
    struct location where = location_repeating(&builder->where, "stairs");
    bool has_stairs = false;
    for (size_t i = 0; i < size_area(plan->size); i++) {
        if (tile_terrain(plan->tiles[i]) != TERRAIN_STAIRS_NEXT)
            continue;
        has_stairs = true;
        struct pos pos = size_pos(plan->size, i);
        if (!(level->marks[i] & WALK_STOOD))
            REPORT_WARNING(&where, "the stairs at x %d, y %d cannot be reached; %s", pos.x, pos.y,
                           cure_for(level));
    }
    if (!has_stairs && !has_other_ending(walk->campaign, level->def))
        REPORT_WARNING(&builder->where,
                       "this level has no stairs, so nobody can finish it; add some");
}

static void warn_of_things(const struct walkthrough *walk, const struct walked_level *level,
                           const struct plan_builder *builder)
{
    VEC_EACH (const struct entity, entity, &builder->entities) {
        /* What is in a wall has had its warning. */
        if (!entity->on_map || entity->type->role == ROLE_TERRAIN ||
            !terrain_defs[builder_terrain(builder, entity->pos)].walkable)
            continue;
        uint8_t marks = level->marks[size_index(level->def->plan.size, entity->pos)];
        if (!(marks & WALK_TOUCHED))
            REPORT_WARNING(&entity->where, "%s at x %d, y %d cannot be reached; %s",
                           entity->name ? entity->name : "what is", entity->pos.x, entity->pos.y,
                           cure_for(level));
        else if (entity->type->kind == PLACE_CHEST && !walk->has_key)
            REPORT_WARNING(&entity->where, "no key can be reached to open this chest; add an item "
                                           "with the word \"key\" in its name");
    }
}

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

/* Opening a lock uses a key up. This says nothing where the keys cannot be counted. */
static void warn_of_too_few_keys(const struct walkthrough *walk, const builder_list *builders)
{
    if (!can_count_keys(walk))
        return;
    struct tally total = {0};
    const struct plan_builder *last_locked = NULL;
    for (size_t i = 0; i < builders->count; i++) {
        if (!walk->levels[i].marks)
            return;
        struct tally tally = tally_level(walk->campaign, &walk->levels[i]);
        total.keys += tally.keys;
        total.locks += tally.locks;
        if (tally.locks)
            last_locked = &builders->at[i];
    }
    /* With no key at all, whatever is locked away has had a warning of its own. */
    if (last_locked && total.keys && total.keys < total.locks)
        REPORT_WARNING(
            &last_locked->where,
            "the campaign has %lld locked doors and chests, and keys for only %lld, since "
            "each uses one up; add keys, unless players are meant to choose",
            (long long)total.locks, (long long)total.keys);
}

/* A level that nothing leads to is then entered anyway, so that its own faults show too. */
void unreachable_warn(const struct campaign *campaign, const builder_list *builders)
{
    struct walkthrough walk;
    walkthrough_begin(&walk, campaign, builders);
    for (size_t i = 0; i < builders->count; i++) {
        const struct plan_builder *builder = &builders->at[i];
        if (i && !walk.levels[i].entered)
            REPORT_WARNING(
                &builder->where,
                "level %zu cannot be reached; lead to it with stairs on the level before, "
                "or with a \"go\" rule",
                i);
        if (!walkthrough_enter(&walk, i))
            break;
        if (walk.levels[i].marks) {
            warn_of_stairs(&walk, &walk.levels[i], builder);
            warn_of_things(&walk, &walk.levels[i], builder);
        }
        if (i + 1 == builders->count) {
            warn_of_too_few_keys(&walk, builders);
            bottlenecks_warn(&walk, builders);
        }
    }
    walkthrough_free(&walk);
}
