#include "server/content/checks/walkthrough.h"

#include "common/base/mem.h"

/* Each pass but the last gains something, and looks at every rule again. A campaign that needs more
 * looks than this gets no answer, rather than a long wait. */
enum { LOOKS_MAX = 5000000 };

static void gain(struct walkthrough *walk, bool *fact)
{
    walk->progressed |= !*fact;
    *fact = true;
}

/* Any item that floors are stocked with might be rolled. */
static void gain_item(struct walkthrough *walk, int item)
{
    const struct campaign *campaign = walk->campaign;
    if (item >= 0) {
        gain(walk, &walk->items[item]);
        if (campaign->items.at[item].type == ITEM_KEY)
            gain(walk, &walk->has_key);
    } else if (item == DEF_ROLL && !walk->has_rolled_items) {
        walk->has_rolled_items = true;
        for (int i = 0; i < (int)campaign->items.count; i++)
            if (campaign->items.at[i].rarity.weight)
                gain_item(walk, i);
    }
}

/* The first with that name, or null. */
static struct walk_name *find_name(const struct walked_level *level, text_id name)
{
    size_t low = 0;
    for (size_t high = level->names.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (level->names.at[middle].name < name)
            low = middle + 1;
        else
            high = middle;
    }
    return low < level->names.count && level->names.at[low].name == name ? &level->names.at[low]
                                                                         : NULL;
}

static void open_gates(struct walkthrough *walk, struct walked_level *level, text_id name)
{
    struct walk_name *named = find_name(level, name);
    if (!named || named->opened)
        return;
    gain(walk, &named->opened);
    for (; named < level->names.at + level->names.count && named->name == name; named++) {
        const struct placement *gate = &level->def->plan.placements.at[named->placement];
        size_t cell = size_index(level->def->plan.size, gate->pos);
        if (gate->kind != PLACE_GATE)
            continue;
        level->marks[cell] |= WALK_OPENED;
        if (level->marks[cell] & WALK_TOUCHED)
            *VEC_PUSH(&walk->queue) = (int)cell;
    }
}

static void enter(struct walkthrough *walk, size_t index)
{
    if (index < walk->campaign->levels.count)
        gain(walk, &walk->levels[index].entered);
}

static bool can_stand(const struct walkthrough *walk, const struct walked_level *level, int cell)
{
    enum terrain terrain = tile_terrain(level->def->plan.tiles[cell]);
    if (level->marks[cell] & WALK_SOLID)
        return false;
    return terrain_defs[terrain].walkable || (level->marks[cell] & WALK_OPENED) ||
           terrain == TERRAIN_DOOR_CLOSED || terrain == TERRAIN_DOOR_HIDDEN ||
           terrain == TERRAIN_FAKE_WALL || (terrain == TERRAIN_DOOR_LOCKED && walk->has_key);
}

static void meet_placements(struct walkthrough *walk, struct walked_level *level, int cell,
                            bool stood)
{
    for (int link = level->first_here[cell]; link; link = level->next_here[link - 1]) {
        const struct placement *thing = &level->def->plan.placements.at[link - 1];
        struct walk_name *named = find_name(level, thing->name);
        if (named)
            named->touched = true;
        if (thing->kind == PLACE_LEVER || (thing->kind == PLACE_TRIGGER && stood))
            open_gates(walk, level, thing->text);
        else if ((thing->kind == PLACE_CHEST || (thing->kind == PLACE_CASE && thing->amount)) &&
                 !walk->has_key)
            *VEC_PUSH(&level->locks) = cell;
        else if (thing->kind == PLACE_CHEST || thing->kind == PLACE_VENDING ||
                 thing->kind == PLACE_CASE || (thing->kind == PLACE_ITEM && stood))
            gain_item(walk, thing->def);
    }
}

static void touch(struct walkthrough *walk, struct walked_level *level, int cell)
{
    const struct plan *plan = &level->def->plan;
    enum terrain terrain = tile_terrain(plan->tiles[cell]);
    bool stood = can_stand(walk, level, cell);
    level->marks[cell] |= WALK_TOUCHED;
    level->touched_terrains[terrain] = true;
    meet_placements(walk, level, cell, stood);
    if (!stood && terrain == TERRAIN_DOOR_LOCKED && !walk->has_key)
        *VEC_PUSH(&level->locks) = cell;
    if (!stood || (level->marks[cell] & WALK_STOOD))
        return;
    level->marks[cell] |= WALK_STOOD;
    if (terrain == TERRAIN_STAIRS_NEXT)
        enter(walk, (size_t)(level - walk->levels) + 1);
    for (enum dir dir = DIR_N; dir < DIR_NONE; dir++) {
        struct pos next = pos_step(size_pos(plan->size, (size_t)cell), dir);
        size_t index = size_index(plan->size, next);
        if (size_holds(plan->size, next) && !(level->marks[index] & WALK_TOUCHED)) {
            level->marks[index] |= WALK_TOUCHED;
            *VEC_PUSH(&walk->queue) = (int)index;
        }
    }
}

/* A monster that nobody can walk up to may yet be shot, or come by itself. */
static bool can_match(const struct walkthrough *walk, const struct walked_level *level,
                      const struct rule *rule)
{
    if (rule->item != DEF_NONE && !walk->items[rule->item])
        return false;
    if (!level->marks || rule->event == RULE_ON_KILL)
        return true;
    struct size size = level->def->plan.size;
    if (rule->has_pos && (!size_holds(size, rule->pos) ||
                          !(level->marks[size_index(size, rule->pos)] & WALK_TOUCHED)))
        return false;
    const struct walk_name *named = find_name(level, rule->name);
    if (rule->name && !(named && named->touched))
        return false;
    /* Doors open and walls give way, so other terrain may appear in play. */
    return !rule->has_terrain || level->touched_terrains[rule->terrain] ||
           rule->terrain == TERRAIN_DOOR_OPEN || rule->terrain == TERRAIN_STAIRS_BACK;
}

static bool can_hold(const struct walkthrough *walk, const struct rule *rule)
{
    VEC_EACH (const struct rule_condition, condition, &rule->conditions)
        if (!condition->negated &&
            (condition->test == TEST_FLAG
                 ? !walk->flags[condition->flag]
                 : condition->item != DEF_NONE && !walk->items[condition->item]))
            return false;
    return true;
}

static void act(struct walkthrough *walk, struct walked_level *level,
                const rule_action_list *actions)
{
    VEC_EACH (const struct rule_action, action, actions) {
        if (action->kind == RULE_SET || action->kind == RULE_TOGGLE)
            gain(walk, &walk->flags[action->text]);
        else if (action->kind == RULE_OPEN)
            open_gates(walk, level, action->text);
        else if (action->kind == RULE_GIVE)
            gain_item(walk, action->index);
        else if (action->kind == RULE_GO)
            enter(walk, (size_t)action->index);
    }
}

static void explore(struct walkthrough *walk, struct walked_level *level)
{
    const struct plan *plan = &level->def->plan;
    gain_item(walk, level->def->supply_item);
    if (!level->marks) {
        /* A generated floor, or one that could not be read, might hold anything. */
        gain_item(walk, DEF_ROLL);
        gain(walk, &walk->has_key);
        enter(walk, (size_t)(level - walk->levels) + 1);
    } else if (!(level->marks[size_index(plan->size, plan->start)] & WALK_STOOD)) {
        level->marks[size_index(plan->size, plan->start)] &= (uint8_t)~WALK_SOLID;
        *VEC_PUSH(&walk->queue) = (int)size_index(plan->size, plan->start);
        walk->progressed = true;
    }
    for (; walk->has_key && level->locks.count; walk->progressed = true)
        *VEC_PUSH(&walk->queue) = level->locks.at[--level->locks.count];
    VEC_EACH (const struct rule, rule, &level->def->rules) {
        walk->looks += 1 + rule->conditions.count + rule->actions.count + rule->otherwise.count;
        if (!can_match(walk, level, rule))
            continue;
        if (can_hold(walk, rule))
            act(walk, level, &rule->actions);
        act(walk, level, &rule->otherwise);
    }
    while (level->marks && walk->queue.count)
        touch(walk, level, walk->queue.at[--walk->queue.count]);
}

bool walkthrough_enter(struct walkthrough *walk, size_t level)
{
    enter(walk, level);
    while (walk->progressed && walk->looks < LOOKS_MAX) {
        walk->looks += walk->campaign->levels.count;
        walk->progressed = false;
        for (size_t i = 0; i < walk->campaign->levels.count; i++)
            if (walk->levels[i].entered)
                explore(walk, &walk->levels[i]);
    }
    return !walk->progressed;
}

static int compare_names(const void *a, const void *b)
{
    return ((const struct walk_name *)a)->name - ((const struct walk_name *)b)->name;
}

static void prepare_level(struct walked_level *level, const struct plan_builder *builder)
{
    const struct plan *plan = &level->def->plan;
    level->marks = mem_alloc(size_area(plan->size), sizeof *level->marks);
    level->first_here = mem_alloc(size_area(plan->size), sizeof *level->first_here);
    level->next_here = mem_alloc(plan->placements.count, sizeof *level->next_here);
    for (int i = 0; i < (int)plan->placements.count; i++) {
        const struct placement *thing = &plan->placements.at[i];
        int *first = &level->first_here[size_index(plan->size, thing->pos)];
        level->next_here[i] = *first;
        *first = i + 1;
        if (thing->name)
            *VEC_PUSH(&level->names) = (struct walk_name){.name = thing->name, .placement = i};
    }
    if (level->names.count)
        qsort(level->names.at, level->names.count, sizeof *level->names.at, compare_names);
    VEC_EACH (const struct entity, entity, &builder->entities)
        if (entity->on_map && entity->type->role == ROLE_SOLID)
            level->marks[size_index(plan->size, entity->pos)] |= WALK_SOLID;
}

void walkthrough_begin(struct walkthrough *walk, const struct campaign *campaign,
                       const builder_list *builders)
{
    *walk = (struct walkthrough){
        .campaign = campaign,
        .levels = mem_alloc(builders->count, sizeof *walk->levels),
        .items = mem_alloc(campaign->items.count, sizeof *walk->items),
        .flags = mem_alloc(campaign->texts.count, sizeof *walk->flags),
    };
    for (size_t i = 0; i < builders->count; i++) {
        walk->levels[i].def = &campaign->levels.at[i];
        if (builders->at[i].has_start && !builders->at[i].has_lost_entities)
            prepare_level(&walk->levels[i], &builders->at[i]);
    }
    VEC_EACH (const struct kit_def, kit, &campaign->kits)
        for (size_t i = 0; i < kit->items.count && !campaign->has_player_stats; i++)
            gain_item(walk, kit->items.at[i]);
}

void walkthrough_free(struct walkthrough *walk)
{
    for (size_t i = 0; i < walk->campaign->levels.count; i++) {
        struct walked_level *level = &walk->levels[i];
        free(level->marks);
        free(level->first_here);
        free(level->next_here);
        VEC_FREE(&level->names);
        VEC_FREE(&level->locks);
    }
    free(walk->levels);
    free(walk->items);
    free(walk->flags);
    VEC_FREE(&walk->queue);
}
