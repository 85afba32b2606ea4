#include "server/content/reading/context.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/decode.h"
#include "common/text/suggest.h"

/* Thousands of wrong names against thousands of right ones get no more suggestions after this. */
enum { NAMES_COMPARED_MAX = 200000 };
/* Fifty for each of a level's entities. A tree takes some 80 bytes for a value of two. */
enum { JSON_VALUES_MAX = 50 * LEVEL_ENTITIES_MAX };

bool context_open(struct load_context *context, const void *bundle, size_t size,
                  struct content_report *report)
{
    struct owned_campaign *owned = mem_alloc(1, sizeof *owned);
    struct campaign *campaign = &owned->campaign;
    *context = (struct load_context){.campaign = campaign, .report = report};
    campaign->id = campaign->title = campaign->text = context_keep(context, "");
    *VEC_PUSH(&campaign->texts) = campaign->text;
    if (bundle_open(bundle, size, &context->bundle_version, &context->files))
        return true;
    REPORT_ERROR(&(struct location){.report = report},
                 "this content is damaged, or was made by a later release of Mischief");
    return false;
}

void *context_alloc(struct load_context *context, size_t count, size_t size)
{
    struct owned_campaign *owned = CONTAINER_OF(context->campaign, struct owned_campaign, campaign);
    void *block = mem_alloc(count, size);
    *VEC_PUSH(&owned->blocks) = block;
    return block;
}

char *context_keep(struct load_context *context, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(context_alloc(context, size, 1), text, size);
}

text_id context_add_text(struct load_context *context, char *text)
{
    if (!text || !*text)
        return TEXT_NONE;
    *VEC_PUSH(&context->campaign->texts) = text;
    return (text_id)context->campaign->texts.count - 1;
}

text_id context_add_name(struct load_context *context, char *name)
{
    if (!name || !*name)
        return TEXT_NONE;
    text_id next = (text_id)context->campaign->texts.count;
    text_id id = name_index_add(&context->names, name, next);
    return id == next ? context_add_text(context, name) : id;
}

const char *context_suggest(struct load_context *context, const struct name_index *index,
                            const char *typed)
{
    if (context->names_compared > NAMES_COMPARED_MAX)
        return NULL;
    context->names_compared += index->entries.count;
    struct suggestion suggestion = {.typed = typed};
    VEC_EACH (const struct name_entry, entry, &index->entries)
        suggest_offer(&suggestion, entry->name);
    return suggestion.best;
}

int context_resolve(struct load_context *context, const struct location *where,
                    const struct name_index *index, const char *noun, const char *name)
{
    const struct name_entry *entry = name_index_find(index, name);
    if (entry)
        return entry->value;
    const char *near = context_suggest(context, index, name);
    REPORT_ERROR(where, "there is no %s named \"%s\"; %s", noun, name,
                 cure_suggest(near, "add one, or correct the name").text);
    return DEF_NONE;
}

struct location context_locate_file(struct load_context *context, const struct bundle_entry *file)
{
    const char *own = bundle_name_in(file, BUNDLE_CAMPAIGN);
    struct buf label = {0};
    if (own && !bundle_setting(&context->files, BUNDLE_ONLY_MAP))
        buf_format(&label, "%s/", context->campaign->id);
    buf_add_text(&label, own ? own : file->name);
    struct location where = {.report = context->report,
                             .file = context_keep(context, buf_text(&label))};
    buf_free(&label);
    return where;
}

bool context_read_text(struct load_context *context, struct bundle_entry *file,
                       const struct location *where, struct buf *text)
{
    file->used = true;
    context->bytes_read += file->size;
    struct failure failure;
    if (file->size > FILE_BYTES_MAX)
        REPORT_ERROR(where, "this is too large: the limit is %d MiB", FILE_BYTES_MAX >> 20);
    else if (context->bytes_read > BUNDLE_BYTES_MAX)
        REPORT_ERROR(where, "the campaign is too large: the limit for all its levels is %d MiB",
                     BUNDLE_BYTES_MAX >> 20);
    else if (!decode_text(file->bytes, file->size, text, &failure))
        REPORT_ERROR(where, "%s", failure.text);
    else
        return true;
    return false;
}

/* Near enough: there is a comma between any two. */
static size_t count_values(const char *json)
{
    size_t count = 1;
    bool in_string = false;
    for (; *json; json++) {
        in_string ^= *json == '"';
        count += *json == ',' && !in_string;
        json += *json == '\\' && json[1];
    }
    return count;
}

static struct json_node *parse(const struct buf *text, const struct location *where)
{
    struct failure failure;
    struct json_node *root = NULL;
    if (text->size >= JSON_VALUES_MAX && count_values(buf_text(text)) > JSON_VALUES_MAX)
        failure_set(&failure, "this is past the limit of %d values in a file; remove some",
                    JSON_VALUES_MAX);
    else
        root = json_parse(buf_text(text), text->size, JSON_FILE_DEPTH_MAX, &failure);
    if (!root)
        REPORT_ERROR(where, "%s", failure.text);
    return root;
}

struct json_node *context_read_json(struct load_context *context, struct bundle_entry *file,
                                    const struct location *where)
{
    struct buf text = {0};
    struct json_node *root =
        context_read_text(context, file, where, &text) ? parse(&text, where) : NULL;
    buf_free(&text);
    return root;
}

void context_free(struct load_context *context)
{
    struct name_index *const indexes[] = {
        &context->monsters,    &context->items,    &context->traps,  &context->materials,
        &context->kits,        &context->vaults,   &context->levels, &context->names,
        &context->keepsakes,   &context->variants, &context->flags,  &context->furnishings,
        &context->departments, &context->tickets,  &context->cuts,   &context->courses};
    for (size_t i = 0; i < COUNT_OF(indexes); i++)
        name_index_free(indexes[i]);
    VEC_FREE(&context->files);
}
