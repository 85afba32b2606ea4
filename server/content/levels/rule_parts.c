#include "server/content/levels/rule_parts.h"

#include "common/text/suggest.h"
#include "server/content/entities/entity_defs.h"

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

/* Null after an error. */
static char *operand_text(struct load_context *context, const struct location *where,
                          const struct word *word, const struct json_node *value)
{
    struct file_field field = {.key = word->name,
                               .high = word->operand == OPERAND_MESSAGE ? MESSAGE_BYTES_MAX
                                                                        : NAME_BYTES_MAX,
                               .required = true};
    char *text = NULL;
    field_name(&(struct reading){context, *where, &field, value, &text});
    return text;
}

void rule_parts_declare(struct load_context *context, const struct location *where,
                        const struct json_node *node)
{
    bool gives = json_key(node) && field_keys_match(json_key(node), "give");
    bool sets = json_key(node) && (field_keys_match(json_key(node), "set") ||
                                   field_keys_match(json_key(node), "toggle"));
    if (gives || sets) {
        /* Reading the rule reports what is wrong with the name. */
        struct content_report unheard = {0};
        char *name = operand_text(context, &(struct location){.report = &unheard},
                                  &action_words[RULE_GIVE], node);
        content_report_free(&unheard);
        struct location here = location_on_line(where, json_line(node));
        if (name && gives)
            entity_defs_item(context, &here, name);
        else if (name)
            name_index_add(&context->flags, name, context_add_name(context, name));
    }
    JSON_EACH (child, node)
        rule_parts_declare(context, where, child);
}

static const struct word *find_word(const struct location *where, const struct word *words,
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
        REPORT_ERROR(where, "unknown %s \"%.40s\"; %s", noun, typed,
                     cure_suggest(suggestion.best, buf_text(&known)).text);
    buf_free(&known);
    return word->name ? word : NULL;
}

static int resolve_item(struct load_context *context, const struct location *where,
                        const char *name)
{
    const struct name_entry *keepsake = name_index_find(&context->keepsakes, name);
    if (keepsake)
        return keepsake->value;
    if (context->has_lost_entities && !name_index_find(&context->items, name))
        return DEF_NONE;
    bool near_keepsake = !name_index_find(&context->items, name) &&
                         context_suggest(context, &context->keepsakes, name);
    return context_resolve(context, where, near_keepsake ? &context->keepsakes : &context->items,
                           "item", name);
}

static int resolve_level(struct load_context *context, const struct location *where,
                         const char *name)
{
    const struct name_entry *level = name_index_find(&context->levels, name);
    if (level && level->repeated)
        REPORT_ERROR(where, "more than one level is named \"%s\"; make their names differ", name);
    return context_resolve(context, where, &context->levels, "level", name);
}

int rule_parts_find_entity(const struct rule_reader *reader, const struct location *where,
                           const char *name, bool gate_only)
{
    if (!reader->builder) {
        REPORT_ERROR(where, "nothing on a generated level has a name, so \"%s\" cannot be found",
                     name);
        return DEF_NONE;
    }
    if (reader->builder->has_lost_entities)
        return DEF_NONE;
    return gate_only ? context_resolve(reader->context, where, &reader->builder->gates,
                                       "door or wall on this level", name)
                     : context_resolve(reader->context, where, &reader->builder->named,
                                       "entity on this level", name);
}

/* Fills in the action's `text` or `index`, which also serve for a condition. */
static bool read_operand(const struct rule_reader *reader, const struct location *where,
                         const struct word *word, const struct json_node *value,
                         struct rule_action *action)
{
    struct load_context *context = reader->context;
    if (word->operand == OPERAND_NONE) {
        bool wanted = true;
        if (value)
            field_bool(&(struct reading){context, *where, NULL, value, &wanted});
        return wanted;
    }
    if (!value) {
        REPORT_ERROR(where, "this needs more, as in {\"%s\": \"...\"}", word->name);
        return false;
    }
    char *text = operand_text(context, where, word, value);
    if (!text)
        return false;
    if (word->operand == OPERAND_ITEM || word->operand == OPERAND_LEVEL) {
        action->index =
            (word->operand == OPERAND_ITEM ? resolve_item : resolve_level)(context, where, text);
        return action->index != DEF_NONE;
    }
    if (word->operand == OPERAND_GATE &&
        rule_parts_find_entity(reader, where, text, true) == DEF_NONE)
        return false;
    if (word->operand == OPERAND_FLAG && !name_index_find(&context->flags, text))
        REPORT_WARNING(
            where, "no rule sets the flag \"%s\"; %s", text,
            cure_suggest(context_suggest(context, &context->flags, text), "add one").text);
    action->text =
        (word->operand == OPERAND_MESSAGE ? context_add_text : context_add_name)(context, text);
    return true;
}

/* A list of actions or conditions, each with its word's index in `kind`. */
struct parts {
    struct rule_action at[RULE_PARTS_MAX];
    size_t count;
    bool overflowed;
};

static void read_part(const struct rule_reader *reader, const struct word *words,
                      const struct json_node *node, bool is_member, struct parts *parts)
{
    struct location where = location_on_line(&reader->where, json_line(node));
    const char *noun = words == action_words ? "action" : "condition";
    if (!is_member && !json_is(node, JSON_STRING)) {
        REPORT_ERROR(&where, "each %s is an object, as in {\"%s\": \"...\"}", noun, words->name);
        return;
    }
    const struct word *word =
        find_word(&where, words, noun, is_member ? json_key(node) : json_text(node));
    struct rule_action part = {.index = DEF_NONE};
    if (!word || !read_operand(reader, &where, word, is_member ? node : NULL, &part))
        return;
    part.kind = (enum rule_action_kind)(word - words);
    bool is_full = parts->count == RULE_PARTS_MAX;
    if (!is_full)
        parts->at[parts->count++] = part;
    else if (!parts->overflowed)
        REPORT_ERROR(&where, "the limit for a list is %d %ss; remove some", RULE_PARTS_MAX, noun);
    parts->overflowed = is_full;
}

static void read_parts(const struct rule_reader *reader, const struct word *words,
                       const struct json_node *list, struct parts *parts)
{
    parts->count = 0;
    parts->overflowed = false;
    FIELD_EACH(element, list)
    {
        if (!json_is(element, JSON_OBJECT))
            read_part(reader, words, element, false, parts);
        else
            JSON_EACH (member, element)
                read_part(reader, words, member, true, parts);
    }
}

void rule_parts_read_actions(const struct rule_reader *reader, const struct json_node *list,
                             rule_action_list *actions)
{
    struct parts parts;
    read_parts(reader, action_words, list, &parts);
    CONTEXT_RESERVE(reader->context, actions, parts.count);
    for (size_t i = 0; i < parts.count; i++)
        *VEC_PUSH(actions) = parts.at[i];
}

void rule_parts_read_conditions(const struct rule_reader *reader, const struct json_node *list,
                                struct rule *rule)
{
    struct parts parts;
    read_parts(reader, condition_words, list, &parts);
    CONTEXT_RESERVE(reader->context, &rule->conditions, parts.count);
    for (const struct rule_action *part = parts.at; part < parts.at + parts.count; part++)
        *VEC_PUSH(&rule->conditions) =
            (struct rule_condition){.item = part->index,
                                    .flag = part->text,
                                    .negated = condition_words[part->kind].negated};
}
