#include "server/content/levels/rule_parts.h"

#include "server/content/entities/entity_defs.h"
#include "server/content/reading/synonym.h"

/* What follows a word of the language. */
enum operand {
    OPERAND_NONE,
    OPERAND_MESSAGE,
    OPERAND_FLAG,
    OPERAND_GATE,
    OPERAND_ITEM,
    OPERAND_LEVEL,
    OPERAND_PLAYERS,
    OPERAND_CELLS,
    OPERAND_MONSTER, /* Which may be left out. */
};

struct word {
    const char *name;
    enum operand operand;
    enum rule_test test; /* These two are for a condition. */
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
    {"has", OPERAND_ITEM, TEST_HAS, false},
    {"lacks", OPERAND_ITEM, TEST_HAS, true},
    {"flag", OPERAND_FLAG, TEST_FLAG, false},
    {"noFlag", OPERAND_FLAG, TEST_FLAG, true},
    {"anyoneHas", OPERAND_ITEM, TEST_ANYONE_HAS, false},
    {"nobodyHas", OPERAND_ITEM, TEST_ANYONE_HAS, true},
    {"everyoneHas", OPERAND_ITEM, TEST_EVERYONE_HAS, false},
    {"everyoneHere", OPERAND_NONE, TEST_EVERYONE_HERE, false},
    {"everyoneWithin", OPERAND_CELLS, TEST_EVERYONE_WITHIN, false},
    {"players", OPERAND_PLAYERS, TEST_PLAYERS, false},
    {"cleared", OPERAND_MONSTER, TEST_CLEARED, false},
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
        synonym_offer(&suggestion, word->name);
        buf_format(&known, "%s%s", known.size ? ", " : "use one of ", word->name);
    }
    if (!word->name)
        REPORT_ERROR(where, "unknown %s \"%.40s\"; %s", noun, typed,
                     cure_suggest(suggestion.best, buf_text(&known)).text);
    buf_free(&known);
    return word->name ? word : NULL;
}

int rule_parts_find_item(struct load_context *context, const struct location *where,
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

const char *rule_parts_find_monster(const struct rule_reader *reader, const struct location *where,
                                    const char *name)
{
    struct load_context *context = reader->context;
    const struct plan_builder *builder = reader->builder;
    if (!name_index_find(&context->monsters, name) && builder) {
        const struct name_entry *named = name_index_find(&builder->named, name);
        const struct entity *entity = named ? &builder->entities.at[named->value] : NULL;
        if (entity && entity_is(entity, "monster"))
            return entity->name;
        if (builder->has_lost_entities)
            return NULL;
    }
    int index = context_resolve(context, where, &context->monsters, "monster", name);
    return index == DEF_NONE ? NULL : context->campaign->monsters.at[index].name;
}

/* An action or a condition, before it is known as either. */
struct part {
    const struct word *word;
    text_id text;
    int index; /* Or its number. */
    const char *monster;
    bool is_denied; /* As in {"win": false}. */
};

static bool read_number(const struct rule_reader *reader, const struct location *where,
                        const struct json_node *value, struct part *part)
{
    const struct file_field field = {.key = part->word->name,
                                     .low = 1,
                                     .high = part->word->operand == OPERAND_PLAYERS ? PARTY_MAX
                                                                                    : MAP_SIDE_MAX};
    if (value)
        field_int(&(struct reading){reader->context, *where, &field, value, &part->index});
    else
        REPORT_ERROR(where, "this needs a number, as in {\"%s\": 2}", field.key);
    return part->index != DEF_NONE;
}

static bool read_operand(const struct rule_reader *reader, const struct location *where,
                         const struct json_node *value, struct part *part)
{
    struct load_context *context = reader->context;
    const struct word *word = part->word;
    if (word->operand == OPERAND_NONE ||
        (word->operand == OPERAND_MONSTER && !json_is(value, JSON_STRING))) {
        bool wanted = true;
        if (value)
            field_bool(&(struct reading){context, *where, NULL, value, &wanted});
        part->is_denied = !wanted;
        return true;
    }
    if (word->operand == OPERAND_PLAYERS || word->operand == OPERAND_CELLS)
        return read_number(reader, where, value, part);
    if (!value) {
        REPORT_ERROR(where, "this needs more, as in {\"%s\": \"...\"}", word->name);
        return false;
    }
    char *text = operand_text(context, where, word, value);
    if (!text)
        return false;
    if (word->operand == OPERAND_MONSTER) {
        part->monster = rule_parts_find_monster(reader, where, text);
        return part->monster;
    }
    if (word->operand == OPERAND_ITEM || word->operand == OPERAND_LEVEL) {
        part->index = (word->operand == OPERAND_ITEM ? rule_parts_find_item
                                                     : resolve_level)(context, where, text);
        return part->index != DEF_NONE;
    }
    if (word->operand == OPERAND_GATE &&
        rule_parts_find_entity(reader, where, text, true) == DEF_NONE)
        return false;
    if (word->operand == OPERAND_FLAG && !name_index_find(&context->flags, text))
        REPORT_WARNING(
            where, "no rule sets the flag \"%s\"; %s", text,
            cure_suggest(context_suggest(context, &context->flags, text), "add one").text);
    part->text =
        (word->operand == OPERAND_MESSAGE ? context_add_text : context_add_name)(context, text);
    return true;
}

struct parts {
    struct part at[RULE_PARTS_MAX];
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
    struct part part = {.word = word, .index = DEF_NONE};
    if (!word || !read_operand(reader, &where, is_member ? node : NULL, &part) ||
        (part.is_denied && words == action_words))
        return;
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
    for (const struct part *part = parts.at; part < parts.at + parts.count; part++)
        *VEC_PUSH(actions) = (struct rule_action){
            (enum rule_action_kind)(part->word - action_words), part->text, part->index};
}

void rule_parts_read_conditions(const struct rule_reader *reader, const struct json_node *list,
                                struct rule *rule)
{
    struct parts parts;
    read_parts(reader, condition_words, list, &parts);
    CONTEXT_RESERVE(reader->context, &rule->conditions, parts.count);
    for (const struct part *part = parts.at; part < parts.at + parts.count; part++) {
        bool has_item = part->word->operand == OPERAND_ITEM;
        *VEC_PUSH(&rule->conditions) =
            (struct rule_condition){.test = part->word->test,
                                    .item = has_item ? part->index : DEF_NONE,
                                    .flag = part->text,
                                    .number = has_item ? 0 : part->index,
                                    .monster = part->monster,
                                    .negated = part->word->negated || part->is_denied};
    }
}
