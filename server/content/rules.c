#include "server/content/rules.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "server/content/entity_defs.h"

/* What follows a word of the language. */
enum operand {
    OPERAND_NONE,
    OPERAND_MESSAGE,
    OPERAND_FLAG,
    OPERAND_GATE,
    OPERAND_ITEM,
    OPERAND_LEVEL
};

struct word {
    const char *name;
    enum operand operand;
    bool negated;
};

static const struct word action_words[RULE_ACTION_KIND_COUNT + 1] = {
    [RULE_MESSAGE] = {.name = "message", .operand = OPERAND_MESSAGE},
    [RULE_SET] = {.name = "set", .operand = OPERAND_FLAG},
    [RULE_CLEAR] = {.name = "clear", .operand = OPERAND_FLAG},
    [RULE_TOGGLE] = {.name = "toggle", .operand = OPERAND_FLAG},
    [RULE_OPEN] = {.name = "open", .operand = OPERAND_GATE},
    [RULE_CLOSE] = {.name = "close", .operand = OPERAND_GATE},
    [RULE_GIVE] = {.name = "give", .operand = OPERAND_ITEM},
    [RULE_TAKE] = {.name = "take", .operand = OPERAND_ITEM},
    [RULE_GO] = {.name = "go", .operand = OPERAND_LEVEL},
    [RULE_REFUSE] = {.name = "refuse"},
    [RULE_WIN] = {.name = "win"},
};

static const struct word condition_words[] = {
    {"has", OPERAND_ITEM, false},
    {"lacks", OPERAND_ITEM, true},
    {"flag", OPERAND_FLAG, false},
    {"noFlag", OPERAND_FLAG, true},
    {0},
};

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

struct rule_reader {
    struct loader *loader;
    const struct draft *draft;
    struct site site;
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

/* Null after an error. */
static char *operand_text(struct loader *loader, const struct site *site, const struct word *word,
                          cJSON *value)
{
    struct file_field field = {.key = word->name,
                               .high = word->operand == OPERAND_MESSAGE ? MESSAGE_BYTES_MAX
                                                                        : NAME_BYTES_MAX,
                               .required = true};
    char *text = NULL;
    field_name(&(struct reading){loader, *site, &field, value, &text});
    return text;
}

static void declare_within(struct loader *loader, const struct site *site, cJSON *node)
{
    bool gives = node->string && field_keys_match(node->string, "give");
    bool sets = node->string &&
                (field_keys_match(node->string, "set") || field_keys_match(node->string, "toggle"));
    if (gives || sets) {
        /* Reading the rule reports what is wrong with the name. */
        struct content_report unheard = {0};
        char *name = operand_text(loader, &(struct site){.report = &unheard},
                                  &action_words[RULE_GIVE], node);
        content_report_free(&unheard);
        struct site here = site_on_line(site, json_line(node));
        if (name && gives)
            entity_defs_item(loader, &here, name);
        else if (name)
            name_index_add(&loader->flags, name, loader_name(loader, name));
    }
    for (cJSON *child = node->child; child; child = child->next)
        declare_within(loader, site, child);
}

void rules_declare(struct loader *loader, const struct site *site, cJSON *rules)
{
    if (rules && field_count(rules) <= LEVEL_RULES_MAX)
        declare_within(loader, site, rules);
}

static const struct word *find_word(const struct site *site, const struct word *words,
                                    const char *noun, const char *typed)
{
    struct suggestion suggestion = {.typed = typed};
    struct buf known = {0};
    const struct word *word = words;
    for (; word->name && !field_keys_match(typed, word->name); word++) {
        suggest_offer(&suggestion, word->name);
        buf_format(&known, "%s%s", known.size ? ", " : "use one of ", word->name);
    }
    if (!word->name)
        SITE_ERROR(site, "unknown %s \"%.40s\"; %s", noun, typed,
                   cure_suggest(suggestion.best, buf_text(&known)).text);
    buf_free(&known);
    return word->name ? word : NULL;
}

static int resolve_item(struct loader *loader, const struct site *site, const char *name)
{
    const struct name_entry *keepsake = name_index_find(&loader->keepsakes, name);
    if (keepsake)
        return keepsake->value;
    bool near_keepsake =
        !name_index_find(&loader->items, name) && loader_suggest(loader, &loader->keepsakes, name);
    return loader_resolve(loader, site, near_keepsake ? &loader->keepsakes : &loader->items, "item",
                          name);
}

static int resolve_level(struct loader *loader, const struct site *site, const char *name)
{
    const struct name_entry *level = name_index_find(&loader->levels, name);
    if (level && level->repeated)
        SITE_ERROR(site, "more than one level is named \"%s\"; make their names differ", name);
    return loader_resolve(loader, site, &loader->levels, "level", name);
}

static int resolve_on_level(const struct rule_reader *reader, const struct site *site,
                            const char *name, bool gate_only)
{
    if (!reader->draft) {
        SITE_ERROR(site, "nothing on a generated level has a name, so \"%s\" cannot be found",
                   name);
        return DEF_NONE;
    }
    return gate_only ? loader_resolve(reader->loader, site, &reader->draft->gates,
                                      "door or wall on this level", name)
                     : loader_resolve(reader->loader, site, &reader->draft->named,
                                      "entity on this level", name);
}

/* Fills in the action's `text` or `index`, which also serve for a condition. */
static bool read_operand(const struct rule_reader *reader, const struct site *site,
                         const struct word *word, cJSON *value, struct rule_action *action)
{
    struct loader *loader = reader->loader;
    if (word->operand == OPERAND_NONE) {
        bool wanted = true;
        if (value)
            field_bool(&(struct reading){loader, *site, NULL, value, &wanted});
        return wanted;
    }
    if (!value) {
        SITE_ERROR(site, "this needs more, as in {\"%s\": \"...\"}", word->name);
        return false;
    }
    char *text = operand_text(loader, site, word, value);
    if (!text)
        return false;
    if (word->operand == OPERAND_ITEM || word->operand == OPERAND_LEVEL) {
        action->index =
            (word->operand == OPERAND_ITEM ? resolve_item : resolve_level)(loader, site, text);
        return action->index != DEF_NONE;
    }
    if (word->operand == OPERAND_GATE && resolve_on_level(reader, site, text, true) == DEF_NONE)
        return false;
    if (word->operand == OPERAND_FLAG && !name_index_find(&loader->flags, text))
        SITE_WARNING(site, "no rule sets the flag \"%s\"; %s", text,
                     cure_suggest(loader_suggest(loader, &loader->flags, text), "add one").text);
    action->text = (word->operand == OPERAND_MESSAGE ? loader_text : loader_name)(loader, text);
    return true;
}

/* A list of actions or conditions, each with its word's index in `kind`. */
struct parts {
    struct rule_action at[RULE_PARTS_MAX];
    size_t count;
};

static void read_part(const struct rule_reader *reader, const struct word *words, cJSON *node,
                      bool is_member, struct parts *parts)
{
    struct site site = site_on_line(&reader->site, json_line(node));
    const char *noun = words == action_words ? "action" : "condition";
    if (!is_member && !cJSON_IsString(node)) {
        SITE_ERROR(&site, "each %s is an object, as in {\"%s\": \"...\"}", noun, words->name);
        return;
    }
    const struct word *word =
        find_word(&site, words, noun, is_member ? node->string : node->valuestring);
    struct rule_action part = {.index = DEF_NONE};
    if (!word || !read_operand(reader, &site, word, is_member ? node : NULL, &part))
        return;
    part.kind = (enum rule_action_kind)(word - words);
    if (parts->count < RULE_PARTS_MAX)
        parts->at[parts->count++] = part;
    else
        SITE_ERROR(&site, "the limit for a list is %d %ss; remove some", RULE_PARTS_MAX, noun);
}

static void read_parts(const struct rule_reader *reader, const struct word *words, cJSON *list,
                       struct parts *parts)
{
    parts->count = 0;
    FIELD_EACH(element, list)
    {
        if (!cJSON_IsObject(element))
            read_part(reader, words, element, false, parts);
        else
            for (cJSON *member = element->child; member; member = member->next)
                read_part(reader, words, member, true, parts);
    }
}

static void read_actions(const struct rule_reader *reader, cJSON *list, rule_action_list *actions)
{
    struct parts parts;
    read_parts(reader, action_words, list, &parts);
    LOADER_RESERVE(reader->loader, actions, parts.count);
    for (size_t i = 0; i < parts.count; i++)
        *VEC_PUSH(actions) = parts.at[i];
}

static void read_conditions(const struct rule_reader *reader, cJSON *list, struct rule *rule)
{
    struct parts parts;
    read_parts(reader, condition_words, list, &parts);
    LOADER_RESERVE(reader->loader, &rule->conditions, parts.count);
    for (const struct rule_action *part = parts.at; part < parts.at + parts.count; part++)
        *VEC_PUSH(&rule->conditions) =
            (struct rule_condition){.item = part->index,
                                    .flag = part->text,
                                    .negated = condition_words[part->kind].negated};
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
    int index = resolve_on_level(reader, &reader->site, name, false);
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
    read_conditions(reader, written.conditions, rule);
    read_actions(reader, written.actions, &rule->actions);
    read_actions(reader, written.otherwise, &rule->otherwise);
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
