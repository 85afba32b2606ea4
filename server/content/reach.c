#include "server/content/reach.h"

#include "common/base/mem.h"

/* Each pass fires at least one more rule or opens the locks. A campaign that needs more than this
 * many gets no warnings, rather than a long wait. */
enum { PASSES_MAX = 1000 };

enum cell_mark {
    MARK_SOLID = 1,   /* A thing stands there for good. */
    MARK_OPENED = 2,  /* A gate that something opens. */
    MARK_TOUCHED = 4, /* Stood on, or bumped into. */
    MARK_STOOD = 8,
};

struct floor_reach {
    const struct level_def *def;
    const struct draft *draft;
    bool entered;
    uint8_t *marks;
    int *first_here; /* For each cell, the first of a chain of placements, plus 1. */
    int *next_here;
    VEC(int) locks; /* Cells whose door or chest has been touched while nobody had a key. */
    bool touched_terrains[TERRAIN_COUNT];
    bool *touched_names; /* These two are indexed by text_id, up to `name_count`. */
    bool *opened_names;
    size_t name_count;
};

struct reach {
    const struct campaign *campaign;
    struct floor_reach *floors;
    bool *items;
    bool *flags;
    bool has_key;
    bool progressed;
    int passes;
    VEC(int) queue; /* Cells to touch, on the floor in hand. */
};

static void gain(struct reach *reach, bool *fact)
{
    reach->progressed |= !*fact;
    *fact = true;
}

/* Any item that floors are stocked with might be rolled. */
static void gain_item(struct reach *reach, int item)
{
    const struct campaign *campaign = reach->campaign;
    if (item >= 0) {
        gain(reach, &reach->items[item]);
        if (campaign->items.at[item].type == ITEM_KEY)
            gain(reach, &reach->has_key);
    } else if (item == DEF_ROLL && !reach->items[campaign->items.count]) {
        reach->items[campaign->items.count] = true;
        for (int i = 0; i < (int)campaign->items.count; i++)
            if (campaign->items.at[i].rarity.weight)
                gain_item(reach, i);
    }
}

static void open_gates(struct reach *reach, struct floor_reach *floor, text_id name)
{
    if (name == TEXT_NONE || (size_t)name >= floor->name_count || floor->opened_names[name])
        return;
    gain(reach, &floor->opened_names[name]);
    VEC_EACH (const struct placement, gate, &floor->def->plan.placements) {
        size_t cell = size_index(floor->def->plan.size, gate->pos);
        if (gate->name != name || gate->kind != PLACE_GATE)
            continue;
        floor->marks[cell] |= MARK_OPENED;
        if (floor->marks[cell] & MARK_TOUCHED)
            *VEC_PUSH(&reach->queue) = (int)cell;
    }
}

static void enter(struct reach *reach, size_t index)
{
    if (index < reach->campaign->levels.count)
        gain(reach, &reach->floors[index].entered);
}

static bool can_stand(const struct reach *reach, const struct floor_reach *floor, int cell)
{
    enum terrain terrain = tile_terrain(floor->def->plan.tiles[cell]);
    if (floor->marks[cell] & MARK_SOLID)
        return false;
    return terrain_defs[terrain].walkable || (floor->marks[cell] & MARK_OPENED) ||
           terrain == TERRAIN_DOOR_CLOSED || terrain == TERRAIN_DOOR_HIDDEN ||
           terrain == TERRAIN_FAKE_WALL || (terrain == TERRAIN_DOOR_LOCKED && reach->has_key);
}

static void meet_placements(struct reach *reach, struct floor_reach *floor, int cell, bool stood)
{
    for (int link = floor->first_here[cell]; link; link = floor->next_here[link - 1]) {
        const struct placement *thing = &floor->def->plan.placements.at[link - 1];
        floor->touched_names[thing->name] = true;
        if (thing->kind == PLACE_LEVER || (thing->kind == PLACE_TRIGGER && stood))
            open_gates(reach, floor, thing->text);
        else if (thing->kind == PLACE_CHEST && !reach->has_key)
            *VEC_PUSH(&floor->locks) = cell;
        else if (thing->kind == PLACE_CHEST || thing->kind == PLACE_VENDING ||
                 (thing->kind == PLACE_ITEM && stood))
            gain_item(reach, thing->def);
    }
}

static void touch(struct reach *reach, struct floor_reach *floor, int cell)
{
    const struct plan *plan = &floor->def->plan;
    enum terrain terrain = tile_terrain(plan->tiles[cell]);
    bool stood = can_stand(reach, floor, cell);
    floor->marks[cell] |= MARK_TOUCHED;
    floor->touched_terrains[terrain] = true;
    meet_placements(reach, floor, cell, stood);
    if (!stood && terrain == TERRAIN_DOOR_LOCKED && !reach->has_key)
        *VEC_PUSH(&floor->locks) = cell;
    if (!stood || (floor->marks[cell] & MARK_STOOD))
        return;
    floor->marks[cell] |= MARK_STOOD;
    if (terrain == TERRAIN_STAIRS_NEXT)
        enter(reach, (size_t)(floor - reach->floors) + 1);
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(size_pos(plan->size, (size_t)cell), dir);
        size_t index = size_index(plan->size, next);
        if (size_holds(plan->size, next) && !(floor->marks[index] & MARK_TOUCHED)) {
            floor->marks[index] |= MARK_TOUCHED;
            *VEC_PUSH(&reach->queue) = (int)index;
        }
    }
}

static bool can_match(const struct floor_reach *floor, const struct rule *rule)
{
    if (!floor->marks)
        return true;
    struct size size = floor->def->plan.size;
    if (rule->has_pos && (!size_holds(size, rule->pos) ||
                          !(floor->marks[size_index(size, rule->pos)] & MARK_TOUCHED)))
        return false;
    if (rule->name &&
        ((size_t)rule->name >= floor->name_count || !floor->touched_names[rule->name]))
        return false;
    /* Doors open and walls give way, so other terrain may appear in play. */
    return !rule->has_terrain || floor->touched_terrains[rule->terrain] ||
           rule->terrain == TERRAIN_DOOR_OPEN || rule->terrain == TERRAIN_STAIRS_BACK;
}

static bool can_hold(const struct reach *reach, const struct rule *rule)
{
    VEC_EACH (const struct rule_condition, condition, &rule->conditions)
        if (!condition->negated && !(condition->item == DEF_NONE ? reach->flags[condition->flag]
                                                                 : reach->items[condition->item]))
            return false;
    return true;
}

static void act(struct reach *reach, struct floor_reach *floor, const rule_action_list *actions)
{
    VEC_EACH (const struct rule_action, action, actions) {
        if (action->kind == RULE_SET || action->kind == RULE_TOGGLE)
            gain(reach, &reach->flags[action->text]);
        else if (action->kind == RULE_OPEN)
            open_gates(reach, floor, action->text);
        else if (action->kind == RULE_GIVE)
            gain_item(reach, action->index);
        else if (action->kind == RULE_GO)
            enter(reach, (size_t)action->index);
    }
}

static void explore(struct reach *reach, struct floor_reach *floor)
{
    const struct plan *plan = &floor->def->plan;
    gain_item(reach, floor->def->supply_item);
    if (!floor->marks) {
        /* A generated floor, or one that could not be read, might hold anything. */
        gain_item(reach, DEF_ROLL);
        gain(reach, &reach->has_key);
        enter(reach, (size_t)(floor - reach->floors) + 1);
    } else if (!(floor->marks[size_index(plan->size, plan->start)] & MARK_STOOD)) {
        floor->marks[size_index(plan->size, plan->start)] &= (uint8_t)~MARK_SOLID;
        *VEC_PUSH(&reach->queue) = (int)size_index(plan->size, plan->start);
        reach->progressed = true;
    }
    for (; reach->has_key && floor->locks.count; reach->progressed = true)
        *VEC_PUSH(&reach->queue) = floor->locks.at[--floor->locks.count];
    VEC_EACH (const struct rule, rule, &floor->def->rules) {
        if (!can_match(floor, rule))
            continue;
        if (can_hold(reach, rule))
            act(reach, floor, &rule->actions);
        act(reach, floor, &rule->otherwise);
    }
    while (floor->marks && reach->queue.count)
        touch(reach, floor, reach->queue.at[--reach->queue.count]);
}

static bool settle(struct reach *reach)
{
    while (reach->progressed && reach->passes++ < PASSES_MAX) {
        reach->progressed = false;
        for (size_t i = 0; i < reach->campaign->levels.count; i++)
            if (reach->floors[i].entered)
                explore(reach, &reach->floors[i]);
    }
    return !reach->progressed;
}

static void prepare_floor(struct floor_reach *floor)
{
    const struct plan *plan = &floor->def->plan;
    floor->marks = mem_alloc(size_area(plan->size), sizeof *floor->marks);
    floor->first_here = mem_alloc(size_area(plan->size), sizeof *floor->first_here);
    floor->next_here = mem_alloc(plan->placements.count, sizeof *floor->next_here);
    floor->name_count = 1;
    for (size_t i = 0; i < plan->placements.count; i++) {
        const struct placement *thing = &plan->placements.at[i];
        int *first = &floor->first_here[size_index(plan->size, thing->pos)];
        floor->next_here[i] = *first;
        *first = (int)i + 1;
        floor->name_count = (size_t)int_max((int)floor->name_count, thing->name + 1);
    }
    floor->touched_names = mem_alloc(floor->name_count, sizeof *floor->touched_names);
    floor->opened_names = mem_alloc(floor->name_count, sizeof *floor->opened_names);
    VEC_EACH (const struct entity, entity, &floor->draft->entities)
        if (entity->on_map && entity->type->role == ROLE_SOLID)
            floor->marks[size_index(plan->size, entity->pos)] |= MARK_SOLID;
}

static void free_floor(struct floor_reach *floor)
{
    free(floor->marks);
    free(floor->first_here);
    free(floor->next_here);
    free(floor->touched_names);
    free(floor->opened_names);
    VEC_FREE(&floor->locks);
}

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
            campaign->monsters.at[thing->def].boss)
            return true;
    VEC_EACH (const struct rule, rule, &level->rules)
        if (leads_on(&rule->actions) || leads_on(&rule->otherwise))
            return true;
    return false;
}

static const char *cure_for(const struct floor_reach *floor)
{
    return floor->locks.count ? "open a way to it, or put a key where players can get one"
                              : "open a way to it from the start";
}

static void warn_of_stairs(const struct reach *reach, const struct floor_reach *floor)
{
    const struct plan *plan = &floor->def->plan;
    bool has_stairs = false;
    for (size_t i = 0; i < size_area(plan->size); i++) {
        if (tile_terrain(plan->tiles[i]) != TERRAIN_STAIRS_NEXT)
            continue;
        has_stairs = true;
        struct pos pos = size_pos(plan->size, i);
        if (!(floor->marks[i] & MARK_STOOD))
            SITE_WARNING(&floor->draft->site, "the stairs at x %d, y %d cannot be reached; %s",
                         pos.x, pos.y, cure_for(floor));
    }
    if (!has_stairs && !has_other_ending(reach->campaign, floor->def))
        SITE_WARNING(&floor->draft->site,
                     "this level has no stairs, so nobody can finish it; add some");
}

static void warn_of_things(const struct reach *reach, const struct floor_reach *floor)
{
    VEC_EACH (const struct entity, entity, &floor->draft->entities) {
        /* What is in a wall has had its warning. */
        if (!entity->on_map || entity->type->role == ROLE_TERRAIN ||
            !terrain_defs[draft_terrain(floor->draft, entity->pos)].walkable)
            continue;
        uint8_t marks = floor->marks[size_index(floor->def->plan.size, entity->pos)];
        if (!(marks & MARK_TOUCHED))
            SITE_WARNING(&entity->site, "%s at x %d, y %d cannot be reached; %s",
                         entity->name ? entity->name : "what is", entity->pos.x, entity->pos.y,
                         cure_for(floor));
        else if (entity->type->kind == PLACE_CHEST && !reach->has_key)
            SITE_WARNING(&entity->site, "no key can be reached to open this chest; add an item "
                                        "with the word \"key\" in its name");
    }
}

static void warn_of_floor(struct reach *reach, size_t index)
{
    const struct floor_reach *floor = &reach->floors[index];
    enter(reach, index);
    if (settle(reach) && floor->marks) {
        warn_of_stairs(reach, floor);
        warn_of_things(reach, floor);
    }
}

void reach_warn(const struct loader *loader, const draft_list *drafts)
{
    const struct campaign *campaign = loader->campaign;
    struct reach reach = {
        .campaign = campaign,
        .floors = mem_alloc(drafts->count, sizeof *reach.floors),
        /* The one past the last stands for a rolled item. */
        .items = mem_alloc(campaign->items.count + 1, sizeof *reach.items),
        .flags = mem_alloc(campaign->texts.count, sizeof *reach.flags),
    };
    for (size_t i = 0; i < drafts->count; i++) {
        reach.floors[i] =
            (struct floor_reach){.def = &campaign->levels.at[i], .draft = &drafts->at[i]};
        if (drafts->at[i].has_start)
            prepare_floor(&reach.floors[i]);
    }
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        for (size_t i = 0; i < kit->items.count && !campaign->has_player_stats; i++)
            gain_item(&reach, kit->items.at[i]);

    for (size_t i = 0; i < drafts->count; i++) {
        if (i && !reach.floors[i].entered && !reach.progressed)
            SITE_WARNING(&drafts->at[i].site,
                         "level %zu cannot be reached; lead to it with stairs "
                         "on the level before, or with a \"go\" rule",
                         i);
        warn_of_floor(&reach, i);
    }
    for (size_t i = 0; i < drafts->count; i++)
        free_floor(&reach.floors[i]);
    free(reach.floors);
    free(reach.items);
    free(reach.flags);
    VEC_FREE(&reach.queue);
}
