#include "server/content/reading/context.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/decode.h"
#include "common/text/suggest.h"

/* Thousands of wrong names against thousands of right ones get no more suggestions after this. */
enum { NAMES_COMPARED_MAX = 200000 };
/* Fifty for each of a level's entities. A tree takes some 80 bytes for a value of two. */
enum { JSON_VALUES_MAX = 50 * LEVEL_ENTITIES_MAX };

bool loader_open(struct loader *loader, const void *bundle, size_t size,
                 struct content_report *report)
{
    struct owned_campaign *owned = mem_alloc(1, sizeof *owned);
    struct campaign *campaign = &owned->campaign;
    *loader = (struct loader){.campaign = campaign, .report = report};
    campaign->id = campaign->title = campaign->text = loader_keep(loader, "");
    *VEC_PUSH(&campaign->texts) = campaign->text;
    if (bundle_open(bundle, size, &loader->bundle_version, &loader->files))
        return true;
    SITE_ERROR(&(struct site){.report = report},
               "this content is damaged, or was packed by a later release of Mischief");
    return false;
}

void *loader_alloc(struct loader *loader, size_t count, size_t size)
{
    struct owned_campaign *owned = CONTAINER_OF(loader->campaign, struct owned_campaign, campaign);
    void *block = mem_alloc(count, size);
    *VEC_PUSH(&owned->blocks) = block;
    return block;
}

char *loader_keep(struct loader *loader, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(loader_alloc(loader, size, 1), text, size);
}

text_id loader_text(struct loader *loader, char *text)
{
    if (!text || !*text)
        return TEXT_NONE;
    *VEC_PUSH(&loader->campaign->texts) = text;
    return (text_id)loader->campaign->texts.count - 1;
}

text_id loader_name(struct loader *loader, char *name)
{
    if (!name || !*name)
        return TEXT_NONE;
    text_id next = (text_id)loader->campaign->texts.count;
    text_id id = name_index_add(&loader->names, name, next);
    return id == next ? loader_text(loader, name) : id;
}

const char *loader_suggest(struct loader *loader, const struct name_index *index, const char *typed)
{
    if (loader->names_compared > NAMES_COMPARED_MAX)
        return NULL;
    loader->names_compared += index->entries.count;
    struct suggestion suggestion = {.typed = typed};
    VEC_EACH (const struct name_entry, entry, &index->entries)
        suggest_offer(&suggestion, entry->name);
    return suggestion.best;
}

int loader_resolve(struct loader *loader, const struct site *site, const struct name_index *index,
                   const char *noun, const char *name)
{
    const struct name_entry *entry = name_index_find(index, name);
    if (entry)
        return entry->value;
    const char *near = loader_suggest(loader, index, name);
    SITE_ERROR(site, "there is no %s named \"%s\"; %s", noun, name,
               cure_suggest(near, "add one, or correct the name").text);
    return DEF_NONE;
}

struct site loader_site(struct loader *loader, const struct bundle_entry *file)
{
    const char *own = bundle_name_in(file, BUNDLE_CAMPAIGN);
    struct buf label = {0};
    if (own && !bundle_setting(&loader->files, BUNDLE_ONLY_MAP))
        buf_format(&label, "%s/", loader->campaign->id);
    buf_add_text(&label, own ? own : file->name);
    struct site site = {.report = loader->report, .file = loader_keep(loader, buf_text(&label))};
    buf_free(&label);
    return site;
}

bool loader_read_text(struct loader *loader, struct bundle_entry *file, const struct site *site,
                      struct buf *text)
{
    file->used = true;
    loader->bytes_read += file->size;
    struct failure failure;
    if (file->size > FILE_BYTES_MAX)
        SITE_ERROR(site, "this is too large: the limit is %d MiB", FILE_BYTES_MAX >> 20);
    else if (loader->bytes_read > BUNDLE_BYTES_MAX)
        SITE_ERROR(site, "the campaign is too large: the limit for all its levels is %d MiB",
                   BUNDLE_BYTES_MAX >> 20);
    else if (!decode_text(file->bytes, file->size, text, &failure))
        SITE_ERROR(site, "%s", failure.text);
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

static cJSON *parse(const struct buf *text, const struct site *site)
{
    struct failure failure;
    cJSON *root = NULL;
    if (count_values(buf_text(text)) > JSON_VALUES_MAX)
        failure_set(&failure, "this is past the limit of %d values in a file; remove some",
                    JSON_VALUES_MAX);
    else
        root = json_parse(buf_text(text), text->size, JSON_FILE_DEPTH_MAX, &failure);
    if (!root)
        SITE_ERROR(site, "%s", failure.text);
    return root;
}

cJSON *loader_read_json(struct loader *loader, struct bundle_entry *file, const struct site *site)
{
    struct buf text = {0};
    cJSON *root = loader_read_text(loader, file, site, &text) ? parse(&text, site) : NULL;
    buf_free(&text);
    return root;
}

void loader_free(struct loader *loader)
{
    struct name_index *const indexes[] = {
        &loader->monsters, &loader->items, &loader->traps,     &loader->kits,     &loader->vaults,
        &loader->levels,   &loader->names, &loader->keepsakes, &loader->variants, &loader->flags};
    for (size_t i = 0; i < COUNT_OF(indexes); i++)
        name_index_free(indexes[i]);
    VEC_FREE(&loader->files);
}
