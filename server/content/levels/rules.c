#include "server/content/levels/rules.h"

#include "common/base/mem.h"
#include "server/content/levels/rule_parts.h"

static const char *const event_names[] = {[RULE_ON_ENTER] = "enter",
                                          [RULE_ON_STEP] = "step",
                                          [RULE_ON_BUMP] = "bump",
                                          [RULE_ON_KILL] = "kill",
                                          [RULE_ON_PICK_UP] = "pickUp"};

/* A rule as its file has it. */
struct written_rule {
    enum rule_event event;
    struct pos pos;
    int terrain;
    char *name;
    bool once;
    const struct json_node *conditions;
    const struct json_node *actions;
    const struct json_node *otherwise;
};

/* The entries of terrain.json are numbered after the built-in ones. */
static void field_terrain(const struct reading *reading)
{
    const char *names[TERRAIN_COUNT + MATERIALS_MAX];
    size_t count = 0;
    for (; count < TERRAIN_COUNT; count++)
        names[count] = terrain_defs[count].id;
    VEC_EACH (const struct material_def, def, &reading->context->campaign->materials)
        if (count < COUNT_OF(names))
            names[count++] = def->id;
    field_among(reading, names, count, reading->to);
}

static const struct file_field rule_fields[] = {
    CHOICE_FIELD("on", struct written_rule, event, event_names, true),
    INT_FIELD("x", struct written_rule, pos.x, 0, MAP_SIDE_MAX - 1),
    INT_FIELD("y", struct written_rule, pos.y, 0, MAP_SIDE_MAX - 1),
    OTHER_FIELD("terrain", field_terrain, struct written_rule, terrain),
    NAME_FIELD("name", struct written_rule, name),
    BOOL_FIELD("once", struct written_rule, once),
    OTHER_FIELD("if", field_node, struct written_rule, conditions),
    OTHER_FIELD("do", field_node, struct written_rule, actions),
    OTHER_FIELD("else", field_node, struct written_rule, otherwise),
    {0},
};

void rules_declare(struct load_context *context, const struct location *where,
                   const struct json_node *rules)
{
    if (rules && field_count(rules) <= LEVEL_RULES_MAX)
        rule_parts_declare(context, where, rules);
}

static void read_place(const struct rule_reader *reader, struct pos pos, struct rule *rule)
{
    if (pos.x < 0 || pos.y < 0)
        REPORT_ERROR(&reader->where, "a place needs both \"x\" and \"y\"; add the other");
    else if (!reader->builder)
        REPORT_ERROR(&reader->where, "a generated level has no fixed places; use \"terrain\"");
    else if (!size_holds(reader->builder->plan.size, pos) && reader->builder->plan.tiles)
        REPORT_ERROR(&reader->where, "x %d, y %d is outside the map; they count from 0", pos.x,
                     pos.y);
    rule->has_pos = true;
    rule->pos = pos;
}

static void read_name(const struct rule_reader *reader, char *name, struct rule *rule)
{
    int index = rule_parts_find_entity(reader, &reader->where, name, false);
    rule->name = context_add_name(reader->context, name);
    if (index == DEF_NONE)
        return;
    const struct entity *entity = &reader->builder->entities.at[index];
    if (entity->type->role == ROLE_SOLID && rule->event == RULE_ON_STEP)
        REPORT_WARNING(&reader->where, "nobody can step on a %s; use \"on\": \"bump\"",
                       entity->type->name);
    if (entity->type->kind != PLACE_KIND_COUNT)
        return;
    /* Stairs and the start leave nothing in the plan to bear a name, so their place stands in. */
    if (name_index_find(&reader->builder->named, name)->repeated)
        REPORT_ERROR(&reader->where, "\"%s\" must name only one thing, as it is a place", name);
    rule->name = TEXT_NONE;
    rule->has_pos = true;
    rule->pos = entity->pos;
}

/* For a kill or a pick-up a name is that of a kind, so that it suits generated levels too. */
static void read_kind(const struct rule_reader *reader, const char *name, struct rule *rule)
{
    if (rule->event == RULE_ON_KILL) {
        rule->kind = rule_parts_find_monster(reader, &reader->where, name);
        return;
    }
    rule->item = rule_parts_find_item(reader->context, &reader->where, name);
    if (rule->item != DEF_NONE)
        rule->kind = reader->context->campaign->items.at[rule->item].name;
}

static void read_subject(const struct rule_reader *reader, const struct written_rule *written,
                         struct rule *rule)
{
    bool has_place = written->pos.x >= 0 || written->pos.y >= 0;
    bool has_subject = has_place || written->terrain >= 0 || written->name;
    if (written->event == RULE_ON_ENTER && has_subject)
        REPORT_ERROR(&reader->where,
                     "\"enter\" is about the whole level; for a place, a terrain or a "
                     "thing, use \"step\" or \"bump\"");
    else if (written->event != RULE_ON_ENTER && !rule_comes_after(rule) && !has_subject)
        REPORT_ERROR(&reader->where,
                     "say what this is about: \"x\" and \"y\", \"terrain\" or \"name\"");
    if (has_place)
        read_place(reader, written->pos, rule);
    if (written->name && rule_comes_after(rule))
        read_kind(reader, written->name, rule);
    else if (written->name)
        read_name(reader, written->name, rule);
    rule->has_material = written->terrain >= TERRAIN_COUNT;
    rule->material = rule->has_material ? written->terrain - TERRAIN_COUNT : 0;
    rule->has_terrain = written->terrain >= 0 && !rule->has_material;
    rule->terrain = rule->has_terrain ? (enum terrain)written->terrain : TERRAIN_WALL;
}

/* A kill may come of poison or fire while its maker is thinking, and nobody is moved then. */
static void check_actions(const struct rule_reader *reader, const struct rule *rule,
                          const rule_action_list *actions)
{
    VEC_EACH (const struct rule_action, action, actions) {
        if (action->kind == RULE_REFUSE && rule_comes_after(rule))
            REPORT_ERROR(
                &reader->where,
                "a \"%s\" has already happened, so it cannot be refused; refuse a \"step\" instead",
                event_names[rule->event]);
        if (action->kind == RULE_GO && rule->event == RULE_ON_KILL)
            REPORT_ERROR(&reader->where,
                         "a \"kill\" cannot send anybody away, since they may be "
                         "thinking; open a door, or set a flag for a \"step\" to test");
    }
}

static void read_rule(const struct rule_reader *reader, const struct json_node *object,
                      struct rule *rule)
{
    struct written_rule written = {.pos = {-1, -1}, .terrain = -1};
    /* A misspelt "if" would change what the rule means. */
    bool whole = fields_read(reader->context, &reader->where, object, rule_fields,
                             UNKNOWN_FIELDS_FAIL, &written);
    rule->event = written.event;
    rule->once = written.once;
    rule->item = DEF_NONE;
    if (whole)
        read_subject(reader, &written, rule);
    if (whole && !written.actions && !written.otherwise)
        REPORT_ERROR(&reader->where, "\"do\" is missing; add it");
    if (whole && written.otherwise && !written.conditions)
        REPORT_WARNING(&reader->where, "\"else\" never runs without an \"if\"; add one");
    rule_parts_read_conditions(reader, written.conditions, rule);
    rule_parts_read_actions(reader, written.actions, &rule->actions);
    rule_parts_read_actions(reader, written.otherwise, &rule->otherwise);
    check_actions(reader, rule, &rule->actions);
    check_actions(reader, rule, &rule->otherwise);
}

void rules_read(struct load_context *context, const struct location *where,
                const struct json_node *rules, const struct plan_builder *builder,
                struct level_def *level)
{
    if (field_count(rules) > LEVEL_RULES_MAX) {
        REPORT_ERROR(where, "the limit for a level is %d rules; remove some", LEVEL_RULES_MAX);
        return;
    }
    CONTEXT_RESERVE(context, &level->rules, field_count(rules));
    FIELD_EACH(object, rules)
    {
        struct rule_reader reader = {
            context, builder,
            location_part(where, json_line(object), "rule %zu", level->rules.count + 1)};
        read_rule(&reader, object, VEC_PUSH(&level->rules));
    }
    size_t surveys = 0;
    VEC_EACH (const struct rule, rule, &level->rules)
        surveys += rule_count_surveys(rule);
    if (surveys > LEVEL_SURVEYS_MAX)
        REPORT_ERROR(where,
                     "the limit for a level is %d conditions about the party or the monsters; "
                     "have one rule set a flag for others to test",
                     LEVEL_SURVEYS_MAX);
}
