#include "server/content/bundles/source.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "server/content/bundles/disk.h"
#include "server/content/bundles/report.h"

const char *const content_stock_ids[] = {CONTENT_TOWER, "tutorial", "heist", NULL};

static void add_stock_campaign(struct buf *bundle, const char *id, struct content_report *report)
{
    if (str_find(content_stock_ids, COUNT_OF(content_stock_ids), id) < 0) {
        const char *near = suggest_among(id, content_stock_ids, COUNT_OF(content_stock_ids));
        REPORT_ERROR(&(struct location){.report = report}, "there is no stock campaign \"%s\"; %s",
                     id, cure_suggest(near, "name a folder or a map file").text);
        return;
    }
    bundle_add_stock_campaign(bundle, id);
}

bool content_bundle(struct buf *bundle, const struct content_source *source,
                    struct content_report *report)
{
    size_t error_count = report->errors_found;
    bundle_begin(bundle);
    if (source->path) {
        bundle_add_options(bundle, &source->options);
        disk_bundle_campaign(bundle, source->path, report);
    } else {
        add_stock_campaign(bundle, source->stock_id, report);
    }
    if (source->mod_folder)
        disk_bundle_mod(bundle, source->mod_folder, report);
    return report->errors_found == error_count;
}

bool content_is_stock_tower(const void *bundle, size_t size)
{
    struct buf tower = {0};
    struct content_report report = {0};
    bool same =
        content_bundle(&tower, &(struct content_source){.stock_id = CONTENT_TOWER}, &report) &&
        tower.size == size && memcmp(buf_text(&tower), bundle, size) == 0;
    content_report_free(&report);
    buf_free(&tower);
    return same;
}
