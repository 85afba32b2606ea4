#include "server/content/bundles/bundle.h"

#include "common/base/embedded.h"
#include "common/base/str.h"
#include "common/model/limits.h"

#define CAMPAIGNS_FOLDER "campaigns/"

/* The files of data/, compiled in. */
extern const struct embedded_file content_data[];

static const char signature[] = {'M', 'S', 'C', 'B'};

enum { SIZE_BYTES = 4, ENTRY_HEAD_BYTES = 2 * SIZE_BYTES };

static void add_size(struct buf *bundle, size_t size)
{
    for (int i = 0; i < SIZE_BYTES; i++)
        buf_add_char(bundle, (char)(size >> (8 * i)));
}

static size_t size_at(const char *bytes)
{
    size_t size = 0;
    for (int i = 0; i < SIZE_BYTES; i++)
        size |= (size_t)(unsigned char)bytes[i] << (8 * i);
    return size;
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

void bundle_begin(struct buf *bundle)
{
    buf_add(bundle, signature, sizeof signature);
    buf_add_char(bundle, BUNDLE_VERSION);
    for (const struct embedded_file *file = content_data; file->name; file++)
        if (!after_prefix(file->name, CAMPAIGNS_FOLDER))
            bundle_add(bundle, BUNDLE_STOCK, file->name, file->bytes, file->size);
}

void bundle_add_stock_campaign(struct buf *bundle, const char *id)
{
    char folder[NAME_BYTES];
    STR_FORMAT(folder, CAMPAIGNS_FOLDER "%s/", id);
    bundle_add_setting(bundle, BUNDLE_ID, id);
    for (const struct embedded_file *file = content_data; file->name; file++) {
        const char *name = after_prefix(file->name, folder);
        if (name)
            bundle_add(bundle, BUNDLE_CAMPAIGN, name, file->bytes, file->size);
    }
}

bool bundle_is_definition_file(const char *name)
{
    for (const struct embedded_file *file = content_data; file->name; file++)
        if (!strchr(file->name, '/') && str_equal_nocase(name, file->name))
            return true;
    return false;
}

void bundle_add(struct buf *bundle, const char *layer, const char *name, const void *bytes,
                size_t size)
{
    add_size(bundle, strlen(layer) + strlen(name) + 1);
    add_size(bundle, size);
    buf_add_text(bundle, layer);
    buf_add(bundle, name, strlen(name) + 1);
    buf_add(bundle, bytes, size);
}

void bundle_add_setting(struct buf *bundle, const char *name, const char *text)
{
    bundle_add(bundle, "", name, text, strlen(text) + 1);
}

void bundle_add_options(struct buf *bundle, const struct map_options *options)
{
    char width[WORD_BYTES];
    STR_FORMAT(width, "%d", options->width);
    if (options->width)
        bundle_add_setting(bundle, BUNDLE_WIDTH, width);
    if (options->walls)
        bundle_add_setting(bundle, BUNDLE_WALLS, options->walls);
    if (options->skip_unknown)
        bundle_add_setting(bundle, BUNDLE_SKIP_UNKNOWN, "");
}

bool bundle_open(const void *bytes, size_t size, int *version, bundle_entries *entries)
{
    if (size <= sizeof signature || memcmp(bytes, signature, sizeof signature) != 0)
        return false;
    const char *at = (const char *)bytes + sizeof signature;
    size_t left = size - sizeof signature - 1;
    *version = (unsigned char)*at++;
    if (*version < 1 || *version > BUNDLE_VERSION)
        return false;
    while (left) {
        if (left < ENTRY_HEAD_BYTES || entries->count == BUNDLE_ENTRIES_MAX)
            return false;
        size_t name_size = size_at(at);
        size_t file_size = size_at(at + SIZE_BYTES);
        at += ENTRY_HEAD_BYTES;
        left -= ENTRY_HEAD_BYTES;
        if (!name_size || name_size > left || file_size > left - name_size || at[name_size - 1])
            return false;
        *VEC_PUSH(entries) =
            (struct bundle_entry){.name = at, .bytes = at + name_size, .size = file_size};
        at += name_size + file_size;
        left -= name_size + file_size;
    }
    return true;
}

const char *bundle_name_in(const struct bundle_entry *entry, const char *layer)
{
    return after_prefix(entry->name, layer);
}

struct bundle_entry *bundle_find(const bundle_entries *entries, const char *layer, const char *name)
{
    struct bundle_entry *alike = NULL;
    VEC_EACH (struct bundle_entry, entry, entries) {
        const char *own = bundle_name_in(entry, layer);
        if (own && str_equal(own, name))
            return entry;
        if (own && !alike && str_equal_nocase(own, name))
            alike = entry;
    }
    return alike;
}

const char *bundle_setting(const bundle_entries *entries, const char *name)
{
    const struct bundle_entry *entry = bundle_find(entries, "", name);
    return entry && entry->size && !entry->bytes[entry->size - 1] ? entry->bytes : NULL;
}
