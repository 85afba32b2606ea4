#include "server/sim/script.h"

#include "common/base/str.h"
#include "server/sim/fate.h"
#include "server/sim/fixtures.h"
#include "server/sim/pack.h"
#include "server/sim/passage.h"

/* NOLINTBEGIN(misc-no-recursion): a level's rules may send a player to another level, whose rules
 * then run. Each level is first entered only once, and RULE_DEPTH_MAX ends a long chain. */
enum { RULE_DEPTH_MAX = 16 };

static text_id *find_flag(const struct world *world, text_id flag)
{
    VEC_EACH (text_id, set, &world->flags)
        if (*set == flag)
            return set;
    return NULL;
}

static void set_flag(struct world *world, text_id flag, bool on)
{
    text_id *set = find_flag(world, flag);
    if (on && !set)
        *VEC_PUSH(&world->flags) = flag;
    if (!on && set)
        VEC_REMOVE(&world->flags, (size_t)(set - world->flags.at));
}

static bool has_named_thing(const struct floor *floor, text_id name, struct pos pos)
{
    const struct monster *monster = floor_monster_at(floor, pos);
    VEC_EACH (const struct feature, feature, &floor->features)
        if (feature->name == name && pos_equal(feature->pos, pos))
            return true;
    VEC_EACH (const struct item, item, &floor->items)
        if (item->name == name && pos_equal(item->pos, pos))
            return true;
    return monster && monster->name == name;
}

static bool is_spent(const struct floor *floor, size_t index)
{
    VEC_EACH (const int, spent, &floor->rules_spent)
        if (*spent == (int)index)
            return true;
    return false;
}

static bool matches(const struct floor *floor, size_t index, enum rule_event event, struct pos pos)
{
    const struct rule *rule = &floor->level->rules.at[index];
    if (rule->event != event || (rule->has_pos && !pos_equal(rule->pos, pos)) ||
        (rule->has_terrain && rule->terrain != floor_terrain(floor, pos)) ||
        (rule->name != TEXT_NONE && !has_named_thing(floor, rule->name, pos)))
        return false;
    return !is_spent(floor, index);
}

static bool conditions_hold(const struct world *world, const struct character *who,
                            const struct rule *rule)
{
    VEC_EACH (const struct rule_condition, condition, &rule->conditions) {
        bool holds = condition->item == DEF_NONE
                         ? find_flag(world, condition->flag) != NULL
                         : pack_find_def(who, &world->campaign->items.at[condition->item]) != NULL;
        if (holds == condition->negated)
            return false;
    }
    return true;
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

static enum script_result perform(struct world *world, struct character *who,
                                  const struct rule_action *action)
{
    struct floor *floor = world_floor_of(world, who);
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
        set_flag(world, action->text, action->kind == RULE_SET);
        break;
    case RULE_TOGGLE:
        set_flag(world, action->text, !find_flag(world, action->text));
        break;
    case RULE_OPEN:
    case RULE_CLOSE:
        fixtures_move_gates(world, floor, action->text,
                            action->kind == RULE_OPEN ? GATES_OPEN : GATES_SHUT);
        break;
    case RULE_GIVE:
        pack_share_out(world, who, item_create(world, &items[action->index], 1));
        break;
    case RULE_TAKE:
        take_item(world, who, &items[action->index]);
        break;
    case RULE_GO:
        if (world->rule_depth < RULE_DEPTH_MAX && passage_travel(world, who, action->index, false))
            return SCRIPT_GONE;
        break;
    case RULE_REFUSE:
        return SCRIPT_REFUSED;
    default:
        fate_win_run(world, floor->number, NULL);
        return SCRIPT_GONE;
    }
    return SCRIPT_ACTED;
}

enum script_result script_touch(struct world *world, struct character *who, enum rule_event event,
                                struct pos pos)
{
    struct floor *floor = world_floor_of(world, who);
    enum script_result result = SCRIPT_SILENT;
    world->rule_depth++;
    for (size_t i = 0; i < floor->level->rules.count && result != SCRIPT_GONE; i++) {
        if (!matches(floor, i, event, pos))
            continue;
        const struct rule *rule = &floor->level->rules.at[i];
        bool holds = conditions_hold(world, who, rule);
        if (event == RULE_ON_ENTER || (holds && rule->once))
            *VEC_PUSH(&floor->rules_spent) = (int)i;
        const rule_action_list *actions = holds ? &rule->actions : &rule->otherwise;
        for (size_t step = 0; step < actions->count && character_is_alive(who); step++) {
            enum script_result outcome = perform(world, who, &actions->at[step]);
            result = outcome > result ? outcome : result;
        }
    }
    world->rule_depth--;
    return result;
}

void script_enter(struct world *world, struct character *who)
{
    script_touch(world, who, RULE_ON_ENTER, who->actor.pos);
}
/* NOLINTEND(misc-no-recursion) */

const rule_action_list *script_foresee(const struct world *world, const struct character *who,
                                       size_t index)
{
    const struct floor *floor = world_floor_of(world, who);
    const struct rule *rule = &floor->level->rules.at[index];
    if (is_spent(floor, index))
        return NULL;
    return conditions_hold(world, who, rule) ? &rule->actions : &rule->otherwise;
}

bool script_awaits(const struct floor *floor, enum rule_event event, struct pos pos)
{
    for (size_t i = 0; i < floor->level->rules.count; i++)
        if (matches(floor, i, event, pos))
            return true;
    return false;
}
