#include "server/content/maps/phrase.h"

#include <ctype.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/native/json_build.h"
#include "common/text/utf8.h"
#include "server/content/reading/synonym.h"

/* A type, a space, and a name. */
enum { HEAD_BYTES = WORD_BYTES + NAME_BYTES };

/* A phrase, taken apart. */
struct parsed {
    char head[HEAD_BYTES]; /* All that comes before its fields. */
    const char *fields;
    const char *word;  /* As a legend has it: a terrain, or a type of entity. Null if unknown. */
    const char *name;  /* Or null. */
    const char *rival; /* Another type that has something of this name, or null. */
};

/* Fields begin at a quote, or at the word before the first "=". */
static size_t head_size(const char *text)
{
    size_t size = *text ? 1 + strcspn(text + 1, "\"=") : 0;
    const char *curly = strstr(text, "\u201c");
    if (curly && curly < text + size)
        return (size_t)(curly - text);
    if (text[size] != '=')
        return size;
    while (size && text[size - 1] == ' ')
        size--;
    while (size && text[size - 1] != ' ')
        size--;
    return size;
}

static bool is_terrain(const struct load_context *context, const char *word)
{
    return map_legend_terrain_named(word) >= 0 ||
           map_legend_material_named(context, word) != DEF_NONE;
}

static const char *word_for_character(char character)
{
    character = (char)tolower((unsigned char)character);
    if (character == 'w' || character == 's')
        return terrain_defs[character == 'w' ? TERRAIN_WALL : TERRAIN_STAIRS_NEXT].id;
    return map_legend_standard_word(character);
}

static void find_by_name(const struct load_context *context, struct parsed *parsed)
{
    const struct {
        const char *type;
        const struct name_index *names;
    } kinds[] = {
        {"monster", &context->monsters}, {"item", &context->items}, {"trap", &context->traps}};
    if (is_terrain(context, parsed->head) || entity_type_named(parsed->head))
        parsed->word = parsed->head;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!name_index_find(kinds[i].names, parsed->head))
            continue;
        if (parsed->word) {
            parsed->rival = kinds[i].type;
        } else {
            parsed->word = kinds[i].type;
            parsed->name = parsed->head;
        }
    }
}

/* "item Lucky Thimble", or "terrain shredder". "Gold Key" is hardly meant as a pile of gold. */
static void find_by_type(const struct load_context *context, struct parsed *parsed)
{
    char first[WORD_BYTES];
    size_t size = strcspn(parsed->head, " :");
    STR_FORMAT(first, "%.*s", (int)size, parsed->head);
    const char *rest = parsed->head + size + strspn(parsed->head + size, " :");
    const struct entity_type *type = entity_type_named(first);
    if (type && type->kind != PLACE_GOLD) {
        parsed->word = type->name;
        parsed->name = *rest ? rest : NULL;
    } else if (field_keys_match(first, "terrain") && is_terrain(context, rest)) {
        parsed->word = rest;
    }
}

static void parse(const struct load_context *context, const char *text, struct parsed *parsed)
{
    *parsed = (struct parsed){.fields = text + head_size(text)};
    if (!STR_FORMAT(parsed->head, "%.*s", (int)(parsed->fields - text), text))
        return;
    utf8_trim(parsed->head);
    if (field_keys_match(parsed->head, "start"))
        STR_COPY(parsed->head, "@");
    if (strlen(parsed->head) == 1)
        parsed->word = word_for_character(*parsed->head);
    if (!parsed->word)
        find_by_name(context, parsed);
    if (!parsed->word)
        find_by_type(context, parsed);
}

bool phrase_is_known(const struct load_context *context, const char *text)
{
    struct parsed parsed;
    parse(context, text, &parsed);
    return parsed.word;
}

bool phrase_is_plain(const struct load_context *context, const char *text)
{
    struct parsed parsed;
    parse(context, text, &parsed);
    return parsed.word && !*parsed.fields && (!parsed.name || parsed.name == parsed.head);
}

static void read_parsed(struct load_context *context, const struct location *where,
                        const struct parsed *parsed, struct phrase phrase, struct symbol *symbol)
{
    if (parsed->name)
        json_add_text(phrase.fields, "name", parsed->name, 0);
    if (!map_legend_take_fields(where, parsed->fields, phrase.fields))
        return;
    if (phrase.label && entity_type_named(parsed->word) && !field_find(phrase.fields, "name"))
        json_add_text(phrase.fields, "name", phrase.label, 0);
    map_legend_read_meaning(context, where, parsed->word, phrase.fields, symbol);
    if (str_equal(parsed->head, "@"))
        symbol->code = '@';
    if (str_equal(parsed->head, ","))
        symbol->tile |= TILE_DARK;
}

bool phrase_read(struct load_context *context, const struct location *where, struct phrase phrase,
                 struct symbol *symbol)
{
    struct parsed parsed;
    parse(context, phrase.text, &parsed);
    *symbol = (struct symbol){.tile = TERRAIN_FLOOR};
    if (parsed.rival) {
        REPORT_ERROR(where, "\"%s\" could mean two things; write \"%s %s\" or \"%s %s\"",
                     parsed.head, parsed.name ? parsed.word : "terrain", parsed.head, parsed.rival,
                     parsed.head);
    } else if (parsed.word) {
        struct json_node *own_fields = phrase.fields ? NULL : json_new_object();
        phrase.fields = own_fields ? own_fields : phrase.fields;
        read_parsed(context, where, &parsed, phrase, symbol);
        json_free(own_fields);
    }
    return parsed.word;
}

const char *phrase_suggest(struct load_context *context, const char *text)
{
    struct parsed parsed;
    parse(context, text, &parsed);
    struct suggestion suggestion = {.typed = parsed.head};
    const struct name_index *const indexes[] = {&context->monsters, &context->items,
                                                &context->traps, &context->materials};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        const char *near = context_suggest(context, indexes[i], parsed.head);
        if (near)
            suggest_offer(&suggestion, near);
    }
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        suggest_offer(&suggestion, terrain_defs[i].id);
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        synonym_offer(&suggestion, entity_types[i].name);
    return suggestion.best;
}
