#include "server/cli/campaigns.h"

#include <stdio.h>
#include <uv.h>

#include "common/base/str.h"

static void add_problem(struct buf *problems, const struct config *config, const char *kind,
                        const char *text)
{
    buf_format(problems, "%s: ", kind);
    if (config)
        config_name_settings(config, text, problems);
    else
        buf_add_text(problems, text);
    buf_add_char(problems, '\n');
}

/* `config` is what `source` was made from, or null where that was flags alone. */
static const struct campaign_version *add(struct catalogue *catalogue,
                                          const struct content_source *source,
                                          const struct config *config, struct buf *problems)
{
    struct content_report report = {0};
    struct buf bundle = {0};
    struct campaign_version *version = NULL;
    if (content_bundle(&bundle, source, &report))
        version = catalogue_offer(catalogue, &bundle, &report);
    if (version && source->path && !version->path)
        version->path = realpath(source->path, NULL);
    VEC_EACH (char *, error, &report.errors)
        add_problem(problems, config, "error", *error);
    /* A mod's warnings would be the same for every stock campaign. */
    if (version && (source->path || catalogue->versions.count == 1))
        VEC_EACH (char *, warning, &report.warnings)
            add_problem(problems, config, "warning", *warning);
    buf_free(&bundle);
    content_report_free(&report);
    return version;
}

const struct campaign_version *campaigns_add(struct catalogue *catalogue,
                                             const struct content_source *source)
{
    struct buf problems = {0};
    const struct campaign_version *version = add(catalogue, source, NULL, &problems);
    fputs(buf_text(&problems), stderr);
    buf_free(&problems);
    return version;
}

static bool add_own(struct catalogue *catalogue, const struct config *config, struct buf *problems)
{
    VEC(char *) ids = {0};
    bool is_sound = true;
    VEC_EACH (const char *, path, &config->campaigns) {
        struct content_source source = {
            .path = *path, .options = config->map, .mod_folder = config->mod_folder};
        size_t count_before = catalogue->versions.count;
        const struct campaign_version *version = add(catalogue, &source, config, problems);
        is_sound &= version != NULL;
        if (!version)
            continue;
        const char *id = version->campaign->id;
        if (str_find((const char *const *)ids.at, ids.count, id) >= 0) {
            buf_format(problems,
                       "error: %s: another campaign has the id \"%s\"; rename one of the two\n",
                       *path, id);
            is_sound = false;
        } else if (catalogue->versions.count == count_before) {
            buf_format(problems, "warning: %s takes the place of the stock campaign \"%s\"\n",
                       *path, id);
        }
        *VEC_PUSH(&ids) = str_clone(id);
    }
    VEC_EACH (char *, id, &ids)
        free(*id);
    VEC_FREE(&ids);
    return is_sound;
}

/* Loading the stock campaigns is most of a start, so each has a thread and a catalogue of its own.
 */
struct stock_load {
    const char *id;
    const struct config *config;
    uv_thread_t thread;
    bool has_thread;
    struct catalogue catalogue;
    struct buf problems;
};

static void load_stock(void *argument)
{
    struct stock_load *load = argument;
    struct content_source source = {.stock_id = load->id, .mod_folder = load->config->mod_folder};
    add(&load->catalogue, &source, load->config, &load->problems);
}

static bool add_stock(struct catalogue *catalogue, const struct config *config,
                      struct buf *problems)
{
    VEC(struct stock_load) loads = {0};
    for (const char *const *id = content_stock_ids; *id; id++)
        *VEC_PUSH(&loads) = (struct stock_load){.id = *id, .config = config};
    VEC_EACH (struct stock_load, load, &loads)
        load->has_thread =
            load != loads.at && uv_thread_create(&load->thread, load_stock, load) == 0;
    bool is_sound = true;
    VEC_EACH (struct stock_load, load, &loads) {
        if (load->has_thread)
            uv_thread_join(&load->thread);
        else
            load_stock(load);
        bool has_loaded = load->catalogue.versions.count > 0;
        /* A mod's problems would be the same for every one. */
        if (is_sound && (load == loads.at || !has_loaded))
            buf_add_text(problems, buf_text(&load->problems));
        is_sound &= has_loaded;
        if (has_loaded)
            catalogue_adopt(catalogue, load->catalogue.versions.at[0]);
        VEC_FREE(&load->catalogue.versions);
        buf_free(&load->problems);
    }
    VEC_FREE(&loads);
    return is_sound;
}

bool campaigns_add_all(struct catalogue *catalogue, const struct config *config,
                       struct buf *problems)
{
    return add_stock(catalogue, config, problems) && add_own(catalogue, config, problems);
}
