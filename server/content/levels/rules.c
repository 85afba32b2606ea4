#include "server/content/levels/rules.h"

#include "common/base/mem.h"
#include "server/content/levels/rule_parts.h"

static const char *const event_names[] = {
    [RULE_ON_ENTER] = "enter", [RULE_ON_STEP] = "step", [RULE_ON_BUMP] = "bump"};

/* A rule as its file has it. */
struct written_rule {
    enum rule_event event;
    struct pos pos;
    int terrain;
    char *name;
    bool once;
    cJSON *conditions;
    cJSON *actions;
    cJSON *otherwise;
};

static void field_terrain(const struct reading *reading)
{
    const char *names[TERRAIN_COUNT];
    for (int terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        names[terrain] = terrain_defs[terrain].id;
    field_among(reading, names, TERRAIN_COUNT, reading->to);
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

void rules_declare(struct loader *loader, const struct site *site, cJSON *rules)
{
    if (rules && field_count(rules) <= LEVEL_RULES_MAX)
        rule_parts_declare(loader, site, rules);
}

static void read_place(const struct rule_reader *reader, struct pos pos, struct rule *rule)
{
    if (pos.x < 0 || pos.y < 0)
        SITE_ERROR(&reader->site, "a place needs both \"x\" and \"y\"; add the other");
    else if (!reader->draft)
        SITE_ERROR(&reader->site, "a generated level has no fixed places; use \"terrain\"");
    else if (!size_holds(reader->draft->plan.size, pos) && reader->draft->plan.tiles)
        SITE_ERROR(&reader->site, "x %d, y %d is outside the map; they count from 0", pos.x, pos.y);
    rule->has_pos = true;
    rule->pos = pos;
}

static void read_name(const struct rule_reader *reader, char *name, struct rule *rule)
{
    int index = rule_parts_find_entity(reader, &reader->site, name, false);
    rule->name = loader_name(reader->loader, name);
    if (index == DEF_NONE)
        return;
    const struct entity *entity = &reader->draft->entities.at[index];
    if (entity->type->role == ROLE_SOLID && rule->event == RULE_ON_STEP)
        SITE_WARNING(&reader->site, "nobody can step on a %s; use \"on\": \"bump\"",
                     entity->type->name);
    if (entity->type->kind != PLACE_KIND_COUNT)
        return;
    /* Stairs and the start leave nothing in the plan to bear a name, so their place stands in. */
    if (name_index_find(&reader->draft->named, name)->repeated)
        SITE_ERROR(&reader->site, "\"%s\" must name only one thing, as it is a place", name);
    rule->name = TEXT_NONE;
    rule->has_pos = true;
    rule->pos = entity->pos;
}

static void read_subject(const struct rule_reader *reader, const struct written_rule *written,
                         struct rule *rule)
{
    bool has_place = written->pos.x >= 0 || written->pos.y >= 0;
    bool has_subject = has_place || written->terrain >= 0 || written->name;
    if (written->event == RULE_ON_ENTER && has_subject)
        SITE_ERROR(&reader->site, "\"enter\" is about the whole level; for a place, a terrain or a "
                                  "thing, use \"step\" or \"bump\"");
    else if (written->event != RULE_ON_ENTER && !has_subject)
        SITE_ERROR(&reader->site,
                   "say what this is about: \"x\" and \"y\", \"terrain\" or \"name\"");
    if (has_place)
        read_place(reader, written->pos, rule);
    if (written->name)
        read_name(reader, written->name, rule);
    rule->has_terrain = written->terrain >= 0;
    rule->terrain = (enum terrain)int_max(0, written->terrain);
}

static void read_rule(const struct rule_reader *reader, cJSON *object, struct rule *rule)
{
    struct written_rule written = {.pos = {-1, -1}, .terrain = -1};
    /* A misspelt "if" would change what the rule means. */
    bool whole = fields_read(reader->loader, &reader->site, object, rule_fields,
                             UNKNOWN_FIELDS_FAIL, &written);
    rule->event = written.event;
    rule->once = written.once;
    if (whole)
        read_subject(reader, &written, rule);
    if (whole && !written.actions && !written.otherwise)
        SITE_ERROR(&reader->site, "\"do\" is missing; add it");
    if (whole && written.otherwise && !written.conditions)
        SITE_WARNING(&reader->site, "\"else\" never runs without an \"if\"; add one");
    rule_parts_read_conditions(reader, written.conditions, rule);
    rule_parts_read_actions(reader, written.actions, &rule->actions);
    rule_parts_read_actions(reader, written.otherwise, &rule->otherwise);
}

void rules_read(struct loader *loader, const struct site *site, cJSON *rules,
                const struct draft *draft, struct level_def *level)
{
    if (field_count(rules) > LEVEL_RULES_MAX) {
        SITE_ERROR(site, "the limit for a level is %d rules; remove some", LEVEL_RULES_MAX);
        return;
    }
    LOADER_RESERVE(loader, &level->rules, field_count(rules));
    FIELD_EACH(object, rules)
    {
        struct rule_reader reader = {
            loader, draft, site_part(site, json_line(object), "rule %zu", level->rules.count + 1)};
        read_rule(&reader, object, VEC_PUSH(&level->rules));
    }
}
