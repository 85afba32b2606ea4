/* Making bundles: from the compiled-in data, from the disk and from memory. */
#include "common/base/embedded.h"
#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "server/content/bundle.h"
#include "server/content/content.h"
#include "server/content/pack_disk.h"
#include "server/content/site.h"

#define CAMPAIGNS_FOLDER "campaigns/"

extern const struct embedded_file content_data[];

const char *const content_stock_ids[] = {CONTENT_TOWER, "tutorial", "heist", NULL};

static const char *after_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void begin_with_stock(struct buf *bundle)
{
    bundle_begin(bundle);
    for (const struct embedded_file *file = content_data; file->name; file++)
        if (!after_prefix(file->name, CAMPAIGNS_FOLDER))
            bundle_add(bundle, BUNDLE_STOCK, file->name, file->bytes, file->size);
}

static void add_stock_campaign(struct buf *bundle, const char *id, struct content_report *report)
{
    if (str_find(content_stock_ids, COUNT_OF(content_stock_ids), id) < 0) {
        const char *near = suggest_among(id, content_stock_ids, COUNT_OF(content_stock_ids));
        SITE_ERROR(&(struct site){.report = report}, "there is no stock campaign \"%s\"; %s", id,
                   cure_suggest(near, "name a folder or a map file").text);
        return;
    }
    char folder[NAME_BYTES];
    STR_FORMAT(folder, CAMPAIGNS_FOLDER "%s/", id);
    bundle_add_setting(bundle, BUNDLE_ID, id);
    for (const struct embedded_file *file = content_data; file->name; file++) {
        const char *name = after_prefix(file->name, folder);
        if (name)
            bundle_add(bundle, BUNDLE_CAMPAIGN, name, file->bytes, file->size);
    }
}

static void add_options(struct buf *bundle, const struct map_options *options)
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

bool content_pack(struct buf *bundle, const struct content_source *source,
                  struct content_report *report)
{
    size_t error_count = report->errors_found;
    begin_with_stock(bundle);
    if (source->path) {
        add_options(bundle, &source->options);
        pack_disk_campaign(bundle, source->path, report);
    } else {
        add_stock_campaign(bundle, source->stock_id, report);
    }
    if (source->mod_folder)
        pack_disk_mod(bundle, source->mod_folder, report);
    return report->errors_found == error_count;
}

bool content_is_stock_tower(const void *bundle, size_t size)
{
    struct buf tower = {0};
    struct content_report report = {0};
    bool same =
        content_pack(&tower, &(struct content_source){.stock_id = CONTENT_TOWER}, &report) &&
        tower.size == size && memcmp(buf_text(&tower), bundle, size) == 0;
    content_report_free(&report);
    buf_free(&tower);
    return same;
}

struct campaign *content_load_stock(const char *id)
{
    struct buf bundle = {0};
    struct content_report report = {0};
    struct campaign *campaign = NULL;
    if (content_pack(&bundle, &(struct content_source){.stock_id = id}, &report))
        campaign = content_load(bundle.bytes, bundle.size, &report);
    content_report_free(&report);
    buf_free(&bundle);
    return campaign;
}

struct campaign *content_load_files(const struct content_file *files,
                                    const struct map_options *options,
                                    struct content_report *report)
{
    struct buf bundle = {0};
    begin_with_stock(&bundle);
    bundle_add_setting(&bundle, BUNDLE_ID, "draft");
    if (options)
        add_options(&bundle, options);
    for (const struct content_file *file = files; file->name; file++)
        bundle_add(&bundle, after_prefix(file->name, BUNDLE_MOD) ? "" : BUNDLE_CAMPAIGN, file->name,
                   file->text, strlen(file->text));
    struct campaign *campaign = content_load(bundle.bytes, bundle.size, report);
    buf_free(&bundle);
    return campaign;
}
