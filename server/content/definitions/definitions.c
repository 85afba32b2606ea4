#include "server/content/definitions/definitions.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"

enum { SOURCE_COUNT = 3, DEFINITIONS_MAX = 1000 };

const char *const definition_layers[SOURCE_COUNT + 1] = {BUNDLE_STOCK, BUNDLE_CAMPAIGN, BUNDLE_MOD};

struct definition_file {
    const struct definition_kind *kind;
    struct location where;
    struct json_node *root;
    const struct json_node *list;
    int *indexes;  /* Of each entry's definition, or DEF_NONE. */
    int first_new; /* Definitions from this one on are the file's own. */
};

const char *definitions_suggest_file(const char *name)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < DEFINITION_KIND_COUNT; i++)
        suggest_offer(&suggestion, definition_kinds[i].file);
    return suggestion.best;
}

static const struct json_node *find_list(struct load_context *context,
                                         const struct definition_file *file)
{
    const struct json_node *list = file->root;
    if (json_is(file->root, JSON_OBJECT)) {
        const struct file_field fields[] = {
            VERSION_FIELD, {.key = file->kind->list, .read = field_node, .required = true}, {0}};
        if (!fields_read(context, &file->where, file->root, fields, UNKNOWN_FIELDS_WARN, &list))
            return NULL;
    }
    if (!json_is(list, JSON_ARRAY))
        REPORT_ERROR(&file->where, "the %s must be a list in [square brackets]", file->kind->list);
    else if (field_count(list) > DEFINITIONS_MAX)
        REPORT_ERROR(&file->where, "there are %zu %s, and the limit is %d; remove some",
                     field_count(list), file->kind->list, DEFINITIONS_MAX);
    else
        return list;
    return NULL;
}

static char *name_of(struct load_context *context, const struct definition_kind *kind,
                     const struct location *where, const struct json_node *entry)
{
    char *name = NULL;
    const struct file_field field = {
        .key = kind->key, .high = kind->key_bytes_max, .required = true};
    const struct json_node *value = field_find(entry, kind->key);
    if (value)
        field_name(&(struct reading){context, *where, &field, value, &name});
    else
        REPORT_ERROR(where, "each %s is an object with \"%s\" in it; add that", kind->noun,
                     kind->key);
    return name;
}

/* Every name is known before any entry is read, so that references may point forward. */
static void declare_entries(struct load_context *context, struct definition_file *file)
{
    struct name_index *index = (struct name_index *)(void *)((char *)context + file->kind->offset);
    struct name_index in_file = {0};
    file->first_new = (int)index->entries.count;
    file->indexes = mem_alloc(field_count(file->list), sizeof *file->indexes);
    int number = 0;
    for (const struct json_node *entry = json_first(file->list); entry;
         entry = json_next(entry), number++) {
        struct location where = location_on_line(&file->where, json_line(entry));
        char *name = name_of(context, file->kind, &where, entry);
        file->indexes[number] = DEF_NONE;
        if (!name)
            continue;
        if (name_index_add(&in_file, name, number) != number) {
            REPORT_ERROR(&where, "the %s \"%s\" is here twice; remove one", file->kind->noun, name);
            continue;
        }
        int next = (int)index->entries.count;
        const char *near = file->first_new && !name_index_find(index, name)
                               ? context_suggest(context, index, name)
                               : NULL;
        if (near && !name_index_find(&in_file, near))
            REPORT_WARNING(&where, "this adds the %s \"%s\"; did you mean to change \"%s\"?",
                           file->kind->noun, name, near);
        file->indexes[number] = name_index_add(index, name, next);
        if (file->indexes[number] == next)
            file->kind->add(context, name);
    }
    name_index_free(&in_file);
}

static void read_entries(struct load_context *context, const struct definition_file *file)
{
    const struct definition_kind *kind = file->kind;
    const struct name_index *names = (struct name_index *)(void *)((char *)context + kind->offset);
    const int *index = file->indexes;
    for (const struct json_node *entry = json_first(file->list); entry;
         entry = json_next(entry), index++) {
        if (*index == DEF_NONE)
            continue;
        struct location where = location_part(&file->where, json_line(entry), "%s \"%s\"",
                                              kind->noun, names->entries.at[*index].name);
        void *definition = kind->at(context->campaign, *index);
        if (*index >= file->first_new)
            fields_read_earlier(context, &where, kind->fields, definition);
        fields_read(context, &where, entry, kind->fields, UNKNOWN_FIELDS_WARN, definition);
        kind->finish(&(struct definition_entry){&where, entry, *index >= file->first_new},
                     definition);
    }
}

/* Null where the layer has no such file, or after an error. */
static struct json_node *parse_file(struct load_context *context, struct definition_file *file,
                                    const char *layer)
{
    const struct definition_kind *kind = file->kind;
    bool is_stock = str_equal(layer, BUNDLE_STOCK);
    file->where = (struct location){.report = context->report};
    /* An older campaign may have a file of this name that meant nothing then. */
    if (kind->since > context->bundle_version)
        return is_stock ? json_parse(kind->before, strlen(kind->before), JSON_FILE_DEPTH_MAX, NULL)
                        : NULL;
    struct bundle_entry *entry = bundle_find(&context->files, layer, kind->file);
    if (!entry) {
        if (is_stock)
            REPORT_ERROR(&file->where, "the stock %s is missing, so this content is damaged",
                         kind->file);
        return NULL;
    }
    file->where = context_locate_file(context, entry);
    return context_read_json(context, entry, &file->where);
}

static void open_file(struct load_context *context, struct definition_file *file, const char *layer)
{
    file->root = parse_file(context, file, layer);
    if (!file->root)
        return;
    file->where.line = json_line(file->root);
    file->list = file->kind->list ? find_list(context, file) : NULL;
    if (file->list)
        declare_entries(context, file);
}

static void read_file(struct load_context *context, const struct definition_file *file,
                      bool is_stock)
{
    if (file->list) {
        read_entries(context, file);
    } else if (file->root && !file->kind->list) {
        void *settings = (char *)context->campaign + file->kind->offset;
        if (is_stock)
            fields_read_earlier(context, &file->where, file->kind->fields, settings);
        fields_read(context, &file->where, file->root, file->kind->fields, UNKNOWN_FIELDS_WARN,
                    settings);
        for (const struct file_field *field = file->kind->fields; is_stock && field->key; field++)
            if (field_exists(context, field) && !field_find(file->root, field->key))
                REPORT_ERROR(&file->where, "\"%s\" is missing; add it", field->key);
    }
}

void definitions_load(struct load_context *context, const struct definition_kind *kinds,
                      size_t count)
{
    struct definition_file *files = mem_alloc(SOURCE_COUNT * count, sizeof *files);
    for (size_t i = 0; i < SOURCE_COUNT * count; i++) {
        files[i].kind = &kinds[i % count];
        open_file(context, &files[i], definition_layers[i / count]);
    }
    for (size_t i = 0; i < SOURCE_COUNT * count; i++) {
        read_file(context, &files[i], i < count);
        json_free(files[i].root);
        free(files[i].indexes);
    }
    free(files);
    if (context->campaign->cuts.count > CUTS_MAX)
        REPORT_ERROR(&(struct location){.report = context->report},
                     "cuts.json makes a ladder of %zu rungs with the stock ones, and the limit is "
                     "%d; remove some",
                     context->campaign->cuts.count, CUTS_MAX);
    if (!context->campaign->kits.count)
        REPORT_ERROR(&(struct location){.report = context->report},
                     "there is no kit, so this content is damaged");
}
