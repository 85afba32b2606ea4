#include "server/cli/campaigns.h"

#include <stdio.h>

#include "common/base/str.h"
#include "common/os/log.h"

static void print_problem(const struct config *config, const char *kind, const char *text)
{
    struct buf named = {0};
    if (config)
        config_name_settings(config, text, &named);
    fprintf(stderr, "%s: %s\n", kind, config ? buf_text(&named) : text);
    buf_free(&named);
}

const struct campaign_version *campaigns_add(struct catalogue *catalogue,
                                             const struct content_source *source,
                                             const struct config *config)
{
    struct content_report report = {0};
    struct buf bundle = {0};
    const struct campaign_version *version = NULL;
    if (content_bundle(&bundle, source, &report))
        version = catalogue_offer(catalogue, &bundle, &report);
    VEC_EACH (char *, error, &report.errors)
        print_problem(config, "error", *error);
    /* A mod's warnings would be the same for every stock campaign. */
    if (version && (source->path || catalogue->versions.count == 1))
        VEC_EACH (char *, warning, &report.warnings)
            print_problem(config, "warning", *warning);
    buf_free(&bundle);
    content_report_free(&report);
    return version;
}

static bool add_own(struct catalogue *catalogue, const struct config *config)
{
    VEC(char *) ids = {0};
    bool is_sound = true;
    VEC_EACH (const char *, path, &config->campaigns) {
        struct content_source source = {
            .path = *path, .options = config->map, .mod_folder = config->mod_folder};
        size_t count_before = catalogue->versions.count;
        const struct campaign_version *version = campaigns_add(catalogue, &source, config);
        is_sound &= version != NULL;
        if (!version)
            continue;
        const char *id = version->campaign->id;
        if (str_find((const char *const *)ids.at, ids.count, id) >= 0) {
            log_error("%s: another campaign has the id \"%s\"; rename one of the two", *path, id);
            is_sound = false;
        } else if (catalogue->versions.count == count_before) {
            log_warning("%s takes the place of the stock campaign \"%s\"", *path, id);
        }
        *VEC_PUSH(&ids) = str_clone(id);
    }
    VEC_EACH (char *, id, &ids)
        free(*id);
    VEC_FREE(&ids);
    return is_sound;
}

bool campaigns_add_all(struct catalogue *catalogue, const struct config *config)
{
    for (const char *const *id = content_stock_ids; *id; id++) {
        struct content_source source = {.stock_id = *id, .mod_folder = config->mod_folder};
        if (!campaigns_add(catalogue, &source, config))
            return false;
    }
    return add_own(catalogue, config);
}
