#include "tests/support/campaigns.h"

#include <string.h>

struct campaign *campaign_from_stock(const char *id)
{
    struct buf bundle = {0};
    struct content_report report = {0};
    struct campaign *campaign = NULL;
    if (content_bundle(&bundle, &(struct content_source){.stock_id = id}, &report))
        campaign = content_load(bundle.bytes, bundle.size, &report);
    content_report_free(&report);
    buf_free(&bundle);
    return campaign;
}

struct campaign *campaign_from_files(const struct content_file *files,
                                     const struct map_options *options,
                                     struct content_report *report)
{
    struct buf bundle = {0};
    bundle_begin(&bundle);
    bundle_add_setting(&bundle, BUNDLE_ID, "draft");
    if (options)
        bundle_add_options(&bundle, options);
    for (const struct content_file *file = files; file->name; file++) {
        bool is_mod = strncmp(file->name, BUNDLE_MOD, strlen(BUNDLE_MOD)) == 0;
        bundle_add(&bundle, is_mod ? "" : BUNDLE_CAMPAIGN, file->name, file->text,
                   strlen(file->text));
    }
    struct campaign *campaign = content_load(bundle.bytes, bundle.size, report);
    buf_free(&bundle);
    return campaign;
}
