#include "server/sim/world/script.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "server/sim/actors/victory.h"
#include "server/sim/building/layers.h"
#include "server/sim/items/pack.h"
#include "server/sim/map/features.h"
#include "server/sim/party/arrival.h"
#include "server/sim/world/conditions.h"

/* NOLINTBEGIN(misc-no-recursion): a level's rules may send a player to another level, whose rules
 * then run. Each level is first entered only once, and RULE_DEPTH_MAX ends a long chain. */
enum { RULE_DEPTH_MAX = 16 };

/* In the units of work.h: a condition or a simple action, an item that is given or taken, a trip to
 * another level, and each thing that may have to be put there. */
enum { PART_WORK = 10, ITEM_WORK = 10000, TRIP_WORK = 500000, PLACEMENT_WORK = 500 };

/* An event, while rules are matched against it. */
struct cue {
    const struct world *world;
    const struct floor *floor;
    enum rule_event event;
    struct pos pos;
    const char *kind; /* Of a deed. */
    bool *names;      /* By text_id: whether a thing on the cell has it. Null until a rule asks. */
};

static bool *find_names(const struct cue *cue)
{
    bool *names = mem_alloc(cue->world->campaign->texts.count, sizeof *names);
    VEC_EACH (const struct feature, feature, &cue->floor->features)
        names[feature->name] |= pos_equal(feature->pos, cue->pos);
    VEC_EACH (const struct item, item, &cue->floor->items)
        names[item->name] |= pos_equal(item->pos, cue->pos);
    const struct monster *monster = floor_monster_at(cue->floor, cue->pos);
    if (monster)
        names[monster->name] = true;
    return names;
}

static bool matches(struct cue *cue, size_t index)
{
    const struct rule *rule = &cue->floor->level->rules.at[index];
    if (cue->floor->rules_spent[index] || rule->event != cue->event ||
        (rule->kind && !(cue->kind && str_equal_nocase(rule->kind, cue->kind))) ||
        (rule->has_pos && !pos_equal(rule->pos, cue->pos)) ||
        (rule->has_material && !layers_hold(cue->floor, cue->pos, rule->material)) ||
        (rule->has_terrain && rule->terrain != floor_terrain(cue->floor, cue->pos)))
        return false;
    if (rule->name == TEXT_NONE)
        return true;
    if (!cue->names)
        cue->names = find_names(cue);
    return cue->names[rule->name];
}

static void take_item(struct world *world, struct character *who, const struct item_def *def)
{
    struct item *item = pack_find_def(who, def);
    if (!item)
        return;
    char name[NAME_BYTES];
    item_name(world, item, name);
    news_heard(world, world_floor_of(world, who),
               (struct report){.kind = "item",
                               .by = &who->actor,
                               .text = "{By} {by:part} with the {what}.",
                               .what = name});
    item_consume(world, &who->pack, item, 1);
    character_refresh(who);
}

/* A rule can give for ever, so what it gives must not pile up for ever. */
static void give_item(struct world *world, struct character *who, const struct item_def *def)
{
    const struct item *stack = pack_find_def(who, def);
    bool overflows = (stack && stack->count >= DEF_NUMBER_MAX) ||
                     (world_floor_of(world, who)->items.count >= LEVEL_ENTITIES_MAX &&
                      !pack_has_room(who, &(struct item){.def = def, .count = 1}));
    if (overflows && !world_rules_before(world, 2))
        news_say(world, who, "item", "There is no room for any more.");
    else
        pack_share_out(world, who, item_create(world, def, 1));
}

/* Flags, messages, refusing and winning always work, since the limits on rules bound their cost. */
static bool affords(struct world *world, const struct floor *floor,
                    const struct rule_action *action)
{
    switch (action->kind) {
    case RULE_OPEN:
    case RULE_CLOSE:
        return features_afford_gates(world, floor);
    case RULE_GIVE:
    case RULE_TAKE:
        return work_afford(world, WORK_RULES, ITEM_WORK);
    case RULE_GO: {
        size_t things = world->campaign->levels.at[action->index].plan.placements.count;
        return work_afford(world, WORK_RULES, TRIP_WORK + PLACEMENT_WORK * things);
    }
    default:
        return true;
    }
}

static enum script_result perform(struct world *world, struct character *who, struct floor *floor,
                                  const struct rule_action *action)
{
    const struct item_def *items = world->campaign->items.at;
    switch (action->kind) {
    case RULE_MESSAGE:
        news_heard(world, floor,
                   (struct report){.kind = "message",
                                   .text = "{what}",
                                   .what = world_text(world, action->text)});
        break;
    case RULE_SET:
    case RULE_CLEAR:
        world->flags[action->text] = action->kind == RULE_SET;
        break;
    case RULE_TOGGLE:
        world->flags[action->text] = !world->flags[action->text];
        break;
    case RULE_OPEN:
    case RULE_CLOSE:
        features_move_gates(world, floor, action->text,
                            action->kind == RULE_OPEN ? GATES_OPEN : GATES_SHUT);
        break;
    case RULE_GIVE:
        give_item(world, who, &items[action->index]);
        break;
    case RULE_TAKE:
        take_item(world, who, &items[action->index]);
        break;
    case RULE_GO:
        if (world->rule_depth < RULE_DEPTH_MAX &&
            arrival_change_floor(world, who, action->index, false))
            return SCRIPT_GONE;
        break;
    case RULE_REFUSE:
        return SCRIPT_REFUSED;
    default:
        victory_for_party(world, floor->number, NULL);
        return SCRIPT_GONE;
    }
    return SCRIPT_ACTED;
}

static enum script_result run_rule(struct world *world, struct character *who, struct floor *floor,
                                   size_t index)
{
    const struct rule *rule = &floor->level->rules.at[index];
    bool holds = conditions_hold(world, floor, who, rule);
    floor->rules_spent[index] = rule->event == RULE_ON_ENTER || (holds && rule->once);
    const rule_action_list *actions = holds ? &rule->actions : &rule->otherwise;
    work_note(world, PART_WORK * (rule->conditions.count + actions->count) +
                         conditions_work(world, floor, rule));
    enum script_result result = SCRIPT_SILENT;
    VEC_EACH (const struct rule_action, action, actions) {
        if (!character_is_alive(who) || !affords(world, floor, action))
            continue;
        enum script_result outcome = perform(world, who, floor, action);
        if (outcome == SCRIPT_GONE) /* What follows a `go` happens where it has led. */
            floor = world_floor_of(world, who);
        result = outcome > result ? outcome : result;
    }
    return result;
}

enum script_result script_touch(struct world *world, struct character *who, enum rule_event event,
                                struct pos pos)
{
    struct floor *floor = world_floor_of(world, who);
    struct cue cue = {.world = world, .floor = floor, .event = event, .pos = pos};
    enum script_result result = SCRIPT_SILENT;
    world->rule_depth++;
    for (size_t i = 0; i < floor->level->rules.count && result != SCRIPT_GONE; i++) {
        enum script_result outcome = matches(&cue, i) ? run_rule(world, who, floor, i) : result;
        result = outcome > result ? outcome : result;
    }
    free(cue.names);
    world->rule_depth--;
    return result;
}

void script_enter(struct world *world, struct character *who)
{
    script_touch(world, who, RULE_ON_ENTER, who->actor.pos);
}
/* NOLINTEND(misc-no-recursion) */

bool script_listens(const struct floor *floor, enum rule_event event)
{
    for (size_t i = 0; i < floor->level->rules.count; i++)
        if (floor->level->rules.at[i].event == event && !floor->rules_spent[i])
            return true;
    return false;
}

static void note_deed(struct world *world, struct deed deed)
{
    if (script_listens(deed.floor, deed.event))
        *VEC_PUSH(&world->deeds) = deed;
}

void script_note_kill(struct world *world, struct floor *floor, const struct character *who,
                      const struct monster *monster)
{
    note_deed(world, (struct deed){RULE_ON_KILL, floor, who ? who->actor.id : 0, monster->actor.pos,
                                   monster->def->name});
}

void script_note_pick_up(struct world *world, const struct character *who,
                         const struct item_def *def, struct pos pos)
{
    if (def)
        note_deed(world, (struct deed){RULE_ON_PICK_UP, world_floor_of(world, who), who->actor.id,
                                       pos, def->name});
}

/* Whoever did it. A kill must open its door even if that is nobody, or they have died since, so
 * another stands in: the first on that floor, else the first anywhere. */
static struct character *player_of(const struct world *world, const struct deed *deed)
{
    struct character *doer = world_character(world, deed->player);
    if (doer && character_is_on(doer, deed->floor->number))
        return doer;
    if (deed->event != RULE_ON_KILL)
        return NULL;
    struct character *elsewhere = NULL;
    WORLD_EACH_CHARACTER (who, world) {
        if (character_is_on(who, deed->floor->number))
            return who;
        if (!elsewhere && character_is_on(who, who->floor))
            elsewhere = who;
    }
    return elsewhere;
}

/* One blast can make thousands of deeds, so each rule that they match is paid for. */
static void answer(struct world *world, const struct deed *deed)
{
    struct floor *floor = deed->floor;
    struct character *who = player_of(world, deed);
    struct cue cue = {world, floor, deed->event, deed->pos, deed->kind, NULL};
    if (!who || !work_afford(world, WORK_RULES, floor->level->rules.count))
        return;
    for (size_t i = 0; i < floor->level->rules.count; i++) {
        const struct rule *rule = &floor->level->rules.at[i];
        if (!matches(&cue, i))
            continue;
        size_t parts = rule->conditions.count + rule->actions.count + rule->otherwise.count;
        if (!work_afford(world, WORK_RULES,
                         PART_WORK * parts + conditions_work(world, floor, rule)) ||
            run_rule(world, who, floor, i) == SCRIPT_GONE)
            break;
    }
    free(cue.names);
}

void script_answer_deeds(struct world *world)
{
    for (size_t i = 0; i < world->deeds.count; i++) {
        struct deed deed = world->deeds.at[i]; /* The list may grow, and move. */
        answer(world, &deed);
    }
    world->deeds.count = 0;
}

const rule_action_list *script_foresee(const struct world *world, const struct character *who,
                                       size_t index)
{
    const struct floor *floor = world_floor_of(world, who);
    const struct rule *rule = &floor->level->rules.at[index];
    if (floor->rules_spent[index])
        return NULL;
    return conditions_hold(world, floor, who, rule) ? &rule->actions : &rule->otherwise;
}

bool script_awaits(const struct world *world, const struct floor *floor, enum rule_event event,
                   struct pos pos)
{
    struct cue cue = {.world = world, .floor = floor, .event = event, .pos = pos};
    bool found = false;
    for (size_t i = 0; i < floor->level->rules.count && !found; i++)
        found = matches(&cue, i);
    free(cue.names);
    return found;
}
