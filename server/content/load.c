#include "server/content/load.h"

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "common/text/utf8.h"
#include "server/content/bundles/file_name.h"
#include "server/content/checks/unreachable.h"
#include "server/content/content.h"
#include "server/content/definitions/definitions.h"
#include "server/content/definitions/department_fields.h"
#include "server/content/levels/vault.h"
#include "server/content/maps/wall_ids.h"

static bool read_settings(struct load_context *context)
{
    struct location where = {.report = context->report};
    const char *id = bundle_setting(&context->files, BUNDLE_ID);
    const char *width = bundle_setting(&context->files, BUNDLE_WIDTH);
    context->options.walls = bundle_setting(&context->files, BUNDLE_WALLS);
    context->options.skip_unknown = bundle_setting(&context->files, BUNDLE_SKIP_UNKNOWN);

    char *clean_id = context_keep(context, id ? id : "");
    utf8_clean(clean_id);
    if (!*clean_id || strlen(clean_id) > NAME_BYTES_MAX) {
        REPORT_ERROR(&where, "a campaign's name must be 1 to %d bytes long; rename it",
                     NAME_BYTES_MAX);
        return false;
    }
    context->campaign->id = context->campaign->title = clean_id;

    uint64_t number = 0;
    if (width && (!str_to_u64(width, &number) || number > MAP_SIDE_MAX)) {
        REPORT_ERROR(&where, "--width must be from 1 to %d, not %.20s", MAP_SIDE_MAX, width);
        return false;
    }
    context->options.width = (int)number;
    struct wall_ids walls;
    return !context->options.walls || wall_ids_parse(&walls, context->options.walls, &where);
}

static struct cure cure_for_unused(const char *name)
{
    static const char *const usual[] = {MANIFEST_FILE, ENTITIES_FILE};
    const char *near = definitions_suggest_file(name);
    if (file_name_ends(name, ENTITIES_FILE))
        return cure_suggest(NULL, "the entities of a map NAME.csv go in NAME.entities.json");
    if (file_name_ends(name, ".txt"))
        return cure_suggest(NULL, "take \".txt\" off the end of its name");
    if (file_name_is_level(name))
        return cure_suggest(NULL, "list it among the \"levels\" of campaign.json");
    return cure_suggest(near ? near : suggest_among(name, usual, COUNT_OF(usual)),
                        "check its name, or move it away");
}

/* A misnamed file would otherwise be passed over in silence. Plain notes are let be. */
static void warn_of_unused_files(struct load_context *context)
{
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        name = name ? name : bundle_name_in(file, BUNDLE_MOD);
        if (!name || file->used ||
            !(file_name_is_level(name) || file_name_ends(name, ".json") ||
              file_name_ends(name, ".json.txt") || file_name_ends(name, ".csv.txt")))
            continue;
        struct location where = context_locate_file(context, file);
        REPORT_WARNING(&where, "this file is not used; %s", cure_for_unused(name).text);
    }
}

static void load_files(struct load_context *context, builder_list *builders)
{
    definitions_load(context, definition_kinds, DEFINITION_KIND_COUNT);
    if (!context->campaign->kits.count)
        return;
    departments_write_signs(context);
    vaults_load(context);
    levels_load(context, builders);
    unreachable_warn(context->campaign, builders);
    if (builders->count || !bundle_find(&context->files, BUNDLE_CAMPAIGN, MANIFEST_FILE))
        warn_of_unused_files(context);
}

struct load_result load_campaign(const void *bundle, size_t size, struct content_report *report)
{
    size_t error_count = report->errors_found;
    struct load_context context;
    bool opened = context_open(&context, bundle, size, report);
    struct load_result load = {.campaign = context.campaign};
    if (opened && read_settings(&context))
        load_files(&context, &load.builders);
    context_free(&context);
    load.succeeded = report->errors_found == error_count;
    return load;
}

void load_free(struct load_result *load)
{
    VEC_EACH (struct plan_builder, builder, &load->builders)
        builder_free(builder);
    VEC_FREE(&load->builders);
    content_free(load->campaign);
}

struct campaign *content_load(const void *bundle, size_t size, struct content_report *report)
{
    struct load_result load = load_campaign(bundle, size, report);
    struct campaign *campaign = NULL;
    if (load.succeeded) {
        campaign = load.campaign;
        load.campaign = NULL;
    }
    load_free(&load);
    return campaign;
}

static void free_plan(struct plan *plan)
{
    free(plan->tiles);
    VEC_FREE(&plan->materials);
    VEC_FREE(&plan->placements);
}

void content_free(struct campaign *campaign)
{
    if (!campaign)
        return;
    VEC_EACH (struct level_def, level, &campaign->levels)
        free_plan(&level->plan);
    VEC_EACH (struct vault_def, vault, &campaign->vaults)
        free_plan(&vault->plan);
    VEC_EACH (struct vault_def, lair, &campaign->lairs)
        free_plan(&lair->plan);
    VEC_FREE(&campaign->levels);
    VEC_FREE(&campaign->lairs);
    VEC_FREE(&campaign->vaults);
    VEC_FREE(&campaign->monsters);
    VEC_FREE(&campaign->items);
    VEC_FREE(&campaign->traps);
    VEC_FREE(&campaign->materials);
    VEC_FREE(&campaign->tickets);
    VEC_FREE(&campaign->cuts);
    VEC_FREE(&campaign->furnishings);
    VEC_FREE(&campaign->departments);
    VEC_FREE(&campaign->kits);
    VEC_FREE(&campaign->courses);
    VEC_FREE(&campaign->texts);
    struct owned_campaign *owned = CONTAINER_OF(campaign, struct owned_campaign, campaign);
    VEC_EACH (void *, block, &owned->blocks)
        free(*block);
    VEC_FREE(&owned->blocks);
    free(owned);
}
