#include "server/sim/map/hazard.h"

#include "common/base/mem.h"
#include "server/sim/actors/stealth.h"
#include "server/sim/building/contact.h"
#include "server/sim/building/layers.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/flood.h"
#include "server/sim/map/legend.h"
#include "server/sim/map/sight.h"
#include "server/sim/time/reach.h"
#include "server/sim/world/script.h"

/* Of two hazards on a cell, the later in the enum is kept. */
static void mark(const struct hazards *hazards, struct pos pos, enum hazard hazard)
{
    if (!size_holds(hazards->floor->size, pos))
        return;
    uint8_t *cell = &hazards->cells[size_index(hazards->floor->size, pos)];
    *cell = (uint8_t)int_max(*cell, (int)hazard);
}

/* The map has one code for a cell, and so misses spikes on the stairs. */
static void mark_features(const struct hazards *hazards)
{
    VEC_EACH (const struct feature, feature, &hazards->floor->features) {
        if (!feature->seen)
            continue;
        if (feature->kind == FEATURE_TRAP)
            mark(hazards, feature->pos, HAZARD_TRAP);
        else if (feature->kind == FEATURE_SPIKES)
            mark(hazards, feature->pos, HAZARD_SPIKES);
        else if (feature->kind == FEATURE_TRIGGER && !feature->on)
            mark(hazards, feature->pos, HAZARD_TRIGGER);
    }
}

/* Lifting what a ticket wants brought back starts its alarm. */
static void mark_alarmed_goods(const struct hazards *hazards)
{
    const struct floor *floor = hazards->floor;
    if (floor->ticket.status != TICKET_OPEN || floor->ticket.alarm_max)
        return;
    const struct ticket_def *def = &floor->campaign->tickets.at[floor->ticket.def];
    VEC_EACH (const struct item, item, &floor->items)
        if (def->goal == GOAL_RETRIEVE && item->seen && item->id == floor->ticket.subject)
            mark(hazards, item->pos, HAZARD_TRIGGER);
}

static void mark_blow(const struct hazards *hazards, const struct monster *monster)
{
    struct pos centre = monster->blow.centre;
    int radius = monster_blow_radius(monster);
    for (struct pos pos = {.y = centre.y - radius}; pos.y <= centre.y + radius; pos.y++)
        for (pos.x = centre.x - radius; pos.x <= centre.x + radius; pos.x++)
            if (monster_blow_covers(hazards->floor, monster, pos) &&
                floor_marked(hazards->floor, pos, MARK_IN_SIGHT))
                mark(hazards, pos, HAZARD_BLOW);
}

/* A rule about one cell, which is a hazard only if the right thing is there. */
struct placed_rule {
    size_t cell;
    text_id name; /* TEXT_NONE stands for any item. */
    bool on_item;
};

/* What bears one name on the floor. */
struct bearers {
    bool open_gate;
    bool shut_gate;
    /* A bit for each terrain on which a rule makes an item, or a feature, of that name a hazard. */
    unsigned item_terrains;
    unsigned feature_terrains;
};

/* Rules and things are each gone through once, and meet here, since there may be thousands of both.
 */
struct rule_marks {
    const struct hazards *hazards;
    struct bearers *names; /* By text_id. */
    unsigned terrains;     /* Those that are a hazard everywhere. */
    /* For each kind of item and then for all: the terrains on which picking it up is a hazard. */
    unsigned *lifted;
    VEC(struct placed_rule) placed;
};

/* A flag on a cell only notes how far the party has come. On an item it is the alarm that lifting
 * the item trips. */
static bool sets_off(const struct rule_marks *marks, const rule_action_list *actions, bool on_item)
{
    const struct hazards *hazards = marks->hazards;
    const struct item_def *items = hazards->world->campaign->items.at;
    VEC_EACH (const struct rule_action, action, actions) {
        bool does = true;
        if (action->kind == RULE_MESSAGE || action->kind == RULE_GIVE)
            does = false;
        else if (action->kind == RULE_SET || action->kind == RULE_CLEAR ||
                 action->kind == RULE_TOGGLE)
            does = on_item;
        else if (action->kind == RULE_OPEN || action->kind == RULE_CLOSE)
            does = action->kind == RULE_CLOSE ? marks->names[action->text].open_gate
                                              : marks->names[action->text].shut_gate;
        else if (action->kind == RULE_TAKE)
            does = pack_find_def(hazards->who, &items[action->index]) != NULL;
        if (does)
            return true;
    }
    return false;
}

/* A bit for each terrain on which a chore could set the rule off. The only thing that a chore bumps
 * on its way is a closed door. */
static unsigned terrains_of(const struct rule *rule)
{
    unsigned terrains = rule->event == RULE_ON_STEP   ? ~0U
                        : rule->event == RULE_ON_BUMP ? 1U << TERRAIN_DOOR_CLOSED
                                                      : 0;
    return rule->has_terrain ? terrains & 1U << rule->terrain : terrains;
}

static bool is_among(unsigned terrains, const struct floor *floor, struct pos pos)
{
    return size_holds(floor->size, pos) && terrains >> floor_terrain(floor, pos) & 1;
}

/* A rule about every step, or about plain floor, marks nothing: there would be no way round it. */
static void note_rule(struct rule_marks *marks, const struct rule *rule,
                      const rule_action_list *actions)
{
    const struct floor *floor = marks->hazards->floor;
    unsigned terrains = terrains_of(rule);
    if (!sets_off(marks, actions, true) || (rule->has_pos && !is_among(terrains, floor, rule->pos)))
        return;
    bool anywhere = sets_off(marks, actions, false);
    if (rule->has_pos && anywhere && rule->name == TEXT_NONE) {
        mark(marks->hazards, rule->pos, HAZARD_TRIGGER);
    } else if (rule->has_pos) {
        size_t cell = size_index(floor->size, rule->pos);
        *VEC_PUSH(&marks->placed) = (struct placed_rule){cell, rule->name, true};
        if (anywhere)
            *VEC_PUSH(&marks->placed) = (struct placed_rule){cell, rule->name, false};
    } else if (rule->name != TEXT_NONE) {
        marks->names[rule->name].item_terrains |= terrains;
        marks->names[rule->name].feature_terrains |= anywhere ? terrains : 0;
    } else if (anywhere && rule->has_terrain && rule->terrain != TERRAIN_FLOOR) {
        marks->terrains |= terrains;
    }
}

/* Its conditions are asked only once the item is in the pack, so either branch may run. */
static void note_pick_up(struct rule_marks *marks, const struct rule *rule)
{
    const struct floor *floor = marks->hazards->floor;
    if (!sets_off(marks, &rule->actions, true) && !sets_off(marks, &rule->otherwise, true))
        return;
    if (rule->has_pos)
        *VEC_PUSH(&marks->placed) =
            (struct placed_rule){size_index(floor->size, rule->pos), TEXT_NONE, true};
    else
        marks->lifted[rule->item == DEF_NONE ? floor->campaign->items.count : (size_t)rule->item] |=
            rule->has_terrain ? 1U << rule->terrain : ~0U;
}

/* A player passes over what they dropped themselves. */
static void mark_lifting(const struct rule_marks *marks, const struct item *item)
{
    const struct hazards *hazards = marks->hazards;
    const struct campaign *campaign = hazards->world->campaign;
    if (item->def && item->dropper != hazards->who->actor.id &&
        is_among(marks->lifted[item->def - campaign->items.at] |
                     marks->lifted[campaign->items.count],
                 hazards->floor, item->pos))
        mark(hazards, item->pos, HAZARD_TRIGGER);
}

static int compare_placed(const void *a, const void *b)
{
    const struct placed_rule *first = a;
    const struct placed_rule *second = b;
    if (first->cell != second->cell)
        return first->cell < second->cell ? -1 : 1;
    return first->name != second->name ? first->name - second->name
                                       : first->on_item - second->on_item;
}

static void mark_thing(const struct rule_marks *marks, struct pos pos, text_id name, bool is_item)
{
    const struct floor *floor = marks->hazards->floor;
    const struct bearers *named = &marks->names[name];
    struct placed_rule key = {size_index(floor->size, pos), name, is_item};
    if (is_among(is_item ? named->item_terrains : named->feature_terrains, floor, pos) ||
        (marks->placed.count &&
         bsearch(&key, marks->placed.at, marks->placed.count, sizeof key, compare_placed)))
        mark(marks->hazards, pos, HAZARD_TRIGGER);
}

static void mark_rules(const struct hazards *hazards)
{
    const struct floor *floor = hazards->floor;
    if (!floor->level->rules.count)
        return;
    struct rule_marks marks = {
        .hazards = hazards,
        .names = mem_alloc(hazards->world->campaign->texts.count, sizeof *marks.names),
        .lifted = mem_alloc(hazards->world->campaign->items.count + 1, sizeof *marks.lifted)};
    VEC_EACH (const struct feature, gate, &floor->features) {
        struct bearers *named = &marks.names[gate->name];
        bool is_open = terrain_defs[floor_terrain(floor, gate->pos)].walkable;
        named->open_gate |= gate->kind == FEATURE_GATE && is_open;
        named->shut_gate |= gate->kind == FEATURE_GATE && !is_open;
    }
    for (size_t i = 0; i < floor->level->rules.count; i++) {
        const rule_action_list *actions = script_foresee(hazards->world, hazards->who, i);
        const struct rule *rule = &floor->level->rules.at[i];
        if (actions && rule->event == RULE_ON_PICK_UP)
            note_pick_up(&marks, rule);
        else if (actions)
            note_rule(&marks, rule, actions);
    }
    if (marks.placed.count)
        qsort(marks.placed.at, marks.placed.count, sizeof *marks.placed.at, compare_placed);
    VEC_EACH (const struct item, item, &floor->items) {
        mark_thing(&marks, item->pos, item->name, true);
        mark_thing(&marks, item->pos, TEXT_NONE, true);
        mark_lifting(&marks, item);
    }
    VEC_EACH (const struct feature, feature, &floor->features)
        mark_thing(&marks, feature->pos, feature->name, false);
    for (size_t i = 0; marks.terrains && i < size_area(floor->size); i++)
        if (marks.terrains >> tile_terrain(floor->tiles[i]) & 1)
            mark(hazards, size_pos(floor->size, i), HAZARD_TRIGGER);
    VEC_FREE(&marks.placed);
    free(marks.names);
    free(marks.lifted);
}

struct hazards hazards_survey(const struct world *world, const struct character *who)
{
    const struct floor *floor = world_floor_of(world, who);
    struct hazards hazards = {.world = world, .who = who, .floor = floor};
    if (world_rules_before(world, 2))
        return hazards;
    hazards.cells = mem_alloc(size_area(floor->size), 1);
    mark_features(&hazards);
    mark_alarmed_goods(&hazards);
    mark_rules(&hazards);
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (floor->monsters.at[i]->blow.target)
            mark_blow(&hazards, floor->monsters.at[i]);
    return hazards;
}

void hazards_free(struct hazards *hazards)
{
    free(hazards->cells);
    free(hazards->near_sleepers);
}

bool hazards_note_sleepers(struct hazards *hazards)
{
    const struct floor *floor = hazards->floor;
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (!monster->is_known_asleep)
            continue;
        if (!hazards->near_sleepers)
            hazards->near_sleepers = mem_alloc(size_area(floor->size), sizeof(bool));
        struct fov zone;
        stealth_zone(floor, monster, hazards->who, &zone);
        FOV_EACH (pos, &zone)
            hazards->near_sleepers[size_index(floor->size, pos)] = true;
    }
    return hazards->near_sleepers != NULL;
}

bool hazard_wakes_sleeper(const struct hazards *hazards, struct pos pos)
{
    return hazards->near_sleepers[size_index(hazards->floor->size, pos)];
}

enum hazard hazard_on_map(const struct floor *floor, struct pos pos)
{
    if (!code_def_known(floor, pos)->dangerous)
        return HAZARD_NONE;
    unsigned code = floor->memory[size_index(floor->size, pos)];
    return code == CODE_SPIKES ? HAZARD_SPIKES : code == CODE_TRAP ? HAZARD_TRAP : HAZARD_TERRAIN;
}

/* The map leaves out what will soon be gone, such as fire, and what lies on the stairs or under a
 * trolley. */
static bool has_dangerous_material(const struct floor *floor, struct pos pos)
{
    return floor_marked(floor, pos, MARK_DANGER) &&
           (floor_marked(floor, pos, MARK_IN_SIGHT) || code_def_known(floor, pos)->rolls);
}

bool hazard_is_harmless(const struct hazards *hazards, struct pos pos)
{
    const struct floor *floor = hazards->floor;
    unsigned code = size_holds(floor->size, pos) ? floor->memory[size_index(floor->size, pos)] : 0;
    if (code < CODE_LIMIT)
        return false;
    const struct material_def *def =
        &floor->campaign->materials.at[floor->palette.at[code - CODE_LIMIT]];
    return def->dangerous && !def->code.entry.solid &&
           contact_is_proof(&hazards->who->actor, def->emits);
}

enum hazard hazard_at(const struct hazards *hazards, struct pos pos)
{
    enum hazard marked =
        hazards->cells ? hazards->cells[size_index(hazards->floor->size, pos)] : HAZARD_NONE;
    if (marked < HAZARD_TERRAIN && has_dangerous_material(hazards->floor, pos) &&
        !contact_spares(hazards->floor, &hazards->who->actor, pos))
        return HAZARD_TERRAIN;
    return marked || hazard_is_harmless(hazards, pos) ? marked : hazard_on_map(hazards->floor, pos);
}

struct pos hazard_belt_end(const struct floor *floor, struct pos pos)
{
    const struct material_def *ground = layers_at(floor, pos, LAYER_GROUND);
    if (!ground || !ground->carries || !layers_is_working(floor, ground))
        return pos;
    struct pos next = pos_step(pos, (enum dir)(ground->carries - 1));
    return floor_is_open(floor, next) ? next : pos;
}

/* Traps and triggers go off only as somebody arrives, and lowered spikes likewise. */
static enum hazard hazard_of_staying(const struct hazards *hazards)
{
    struct pos here = hazards->who->actor.pos;
    if (hazard_at(hazards, here) == HAZARD_BLOW)
        return HAZARD_BLOW;
    struct pos carried = hazard_belt_end(hazards->floor, here);
    if ((floor_marked(hazards->floor, here, MARK_DANGER) &&
         !contact_spares(hazards->floor, &hazards->who->actor, here)) ||
        (!pos_equal(carried, here) && hazard_at(hazards, carried)))
        return HAZARD_TERRAIN;
    VEC_EACH (const struct feature, spikes, &hazards->floor->features)
        if (spikes->kind == FEATURE_SPIKES && spikes->on && pos_equal(spikes->pos, here))
            return HAZARD_SPIKES;
    return HAZARD_NONE;
}

enum hazard hazard_of_turn(const struct hazards *hazards, struct pos pos)
{
    const struct character *who = hazards->who;
    if (!hazards->cells)
        return HAZARD_NONE;
    enum hazard hazard =
        pos_equal(pos, who->actor.pos) ? hazard_of_staying(hazards) : hazard_at(hazards, pos);
    if (hazard)
        return hazard;
    if (hazard_poison_turns(who) > 0)
        return HAZARD_POISON;
    if (who->actor.status[STATUS_BURNING])
        return HAZARD_BURNING;
    return character_is_low(who) && hazard_hunter_covering(hazards->floor, who, pos)
               ? HAZARD_MONSTER
               : HAZARD_NONE;
}

int hazard_poison_turns(const struct character *who)
{
    int damage = actor_poison_damage(&who->actor);
    int turns = (who->actor.hp + damage - 1) / damage;
    return turns <= who->actor.status[STATUS_POISONED] ? turns : 0;
}

/* Unlike reach_covers(), this counts powers and blows that are wound up from afar. */
static bool can_harm(const struct floor *floor, const struct monster *monster, struct pos pos)
{
    VEC_EACH (const struct behaviour, behaviour, &monster->def->behaviours)
        if ((behaviour->kind == BEHAVIOUR_CAST || behaviour->kind == BEHAVIOUR_SMASH) &&
            reach_of_behaviour(floor, monster, behaviour, pos))
            return true;
    return reach_covers(floor, monster, pos);
}

static bool is_seen_in(unsigned moods, const struct character *who, const struct monster *monster)
{
    return monster && moods >> monster->mood & 1 && !monster->is_known_asleep &&
           sight_has_monster(who, monster);
}

const struct monster *hazard_hunter_covering(const struct floor *floor, const struct character *who,
                                             struct pos pos)
{
    for (size_t i = 0; i < floor->monsters.count; i++)
        if (is_seen_in(MOODS_HUNTING, who, floor->monsters.at[i]) &&
            can_harm(floor, floor->monsters.at[i], pos))
            return floor->monsters.at[i];
    return NULL;
}

/* Monsters mind no traps, and a cell that nobody has seen may well be open. */
static bool lets_monsters_by(const void *context, struct pos pos)
{
    const struct hazards *sight = context;
    return fov_holds(&sight->who->lines, pos) && !code_def_known(sight->floor, pos)->entry.solid;
}

const struct monster *hazard_threat(const struct world *world, const struct character *who,
                                    unsigned moods)
{
    const struct floor *floor = world_floor_of(world, who);
    bool any_seen = false;
    for (size_t i = 0; i < floor->monsters.count; i++) {
        const struct monster *monster = floor->monsters.at[i];
        if (!is_seen_in(moods, who, monster))
            continue;
        if (world_rules_before(world, 2) || can_harm(floor, monster, who->actor.pos))
            return monster;
        any_seen = true;
    }
    if (!any_seen)
        return NULL;
    const struct monster *threat = NULL;
    struct hazards sight = {.who = who, .floor = floor};
    struct flood flood;
    flood_begin(&flood, floor->size, who->actor.pos, lets_monsters_by, &sight);
    for (struct pos pos; !threat && flood_next(&flood, &pos);)
        if (is_seen_in(moods, who, floor_monster_at(floor, pos)))
            threat = floor_monster_at(floor, pos);
    flood_end(&flood);
    return threat;
}
