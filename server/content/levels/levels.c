#include "server/content/levels/levels.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "common/text/utf8.h"
#include "server/content/bundles/file_name.h"
#include "server/content/entities/entity_defs.h"
#include "server/content/levels/rules.h"
#include "server/content/maps/map.h"

enum { FILE_NAME_BYTES_MAX = 255, WALLS_BYTES_MAX = 4096, SUPPLY_TIMES_MAX = 100 };

struct manifest {
    char *title;
    char *text;
    cJSON *levels;
};

/* A level as its file has it. */
struct written_level {
    struct site site;
    char *name;
    char *map;
    char *entities;
    int style; /* -1 where it is not generated. */
    int depth;
    bool dark;
    struct map_options options;
    char *supply_item;
    int supply_times;
    cJSON *rules;
};

typedef VEC(struct written_level) written_levels;

static const char *const style_names[STYLE_COUNT] = {[STYLE_ANY] = "any",
                                                     [STYLE_ROOMS] = "rooms",
                                                     [STYLE_BURROWS] = "burrows",
                                                     [STYLE_MACHINERY] = "machinery"};

static const struct file_field manifest_fields[] = {
    VERSION_FIELD,
    NAME_FIELD("title", struct manifest, title),
    TEXT_FIELD("text", struct manifest, text, LINE_BYTES - 1),
    FILE_FIELD("levels", field_node, struct manifest, levels, .required = true),
    {0},
};

static const struct file_field level_fields[] = {
    NAME_FIELD("name", struct written_level, name),
    FILE_FIELD("map", field_name, struct written_level, map, .high = FILE_NAME_BYTES_MAX),
    FILE_FIELD("entities", field_name, struct written_level, entities, .high = FILE_NAME_BYTES_MAX),
    CHOICE_FIELD("generate", struct written_level, style, style_names, false),
    INT_FIELD("depth", struct written_level, depth, 0, CAMPAIGN_LEVELS_MAX),
    BOOL_FIELD("dark", struct written_level, dark),
    INT_FIELD("width", struct written_level, options.width, 1, MAP_SIDE_MAX),
    TEXT_FIELD("walls", struct written_level, options.walls, WALLS_BYTES_MAX),
    NAME_FIELD("supply", struct written_level, supply_item),
    INT_FIELD("supplyTimes", struct written_level, supply_times, 1, SUPPLY_TIMES_MAX),
    OTHER_FIELD("rules", field_node, struct written_level, rules),
    {0},
};

static struct written_level *add_written(const struct loader *loader, written_levels *levels,
                                         const struct site *site)
{
    int depth = int_max(1, (int)levels->count);
    struct written_level *level = VEC_PUSH(levels);
    *level = (struct written_level){
        .site = *site, .style = -1, .depth = depth, .options = loader->options, .supply_times = 1};
    return level;
}

static void read_listed_level(struct loader *loader, struct written_level *level, cJSON *node)
{
    if (cJSON_IsString(node)) {
        const struct file_field map = {.key = "map", .high = FILE_NAME_BYTES_MAX, .required = true};
        field_name(&(struct reading){loader, level->site, &map, node, &level->map});
        return;
    }
    bool whole = fields_read(loader, &level->site, node, level_fields, UNKNOWN_FIELDS_WARN, level);
    if (whole && !level->map == (level->style < 0))
        SITE_ERROR(&level->site, "a level has either a \"map\", or \"generate\" with a style such "
                                 "as \"any\"; give it one of them");
    else if (whole && !level->map && (level->entities || level->dark))
        SITE_WARNING(&level->site, "a generated level does not use \"entities\" or \"dark\"");
}

static void list_from_manifest(struct loader *loader, const struct site *site, cJSON *root,
                               written_levels *levels)
{
    struct manifest manifest = {.title = loader->campaign->title, .text = loader->campaign->text};
    fields_read(loader, site, root, manifest_fields, UNKNOWN_FIELDS_WARN, &manifest);
    loader->campaign->title = manifest.title;
    loader->campaign->text = manifest.text;
    size_t count = field_count(manifest.levels);
    if (manifest.levels && (!count || count > CAMPAIGN_LEVELS_MAX)) {
        SITE_ERROR(site, "\"levels\" must list from 1 to %d, not %zu", CAMPAIGN_LEVELS_MAX, count);
        return;
    }
    FIELD_EACH(node, manifest.levels)
    {
        struct site here = site_part(site, json_line(node), "level %zu", levels->count);
        read_listed_level(loader, add_written(loader, levels, &here), node);
    }
}

/* Whether two names in order first differ in a number, and the first has the larger. */
static bool numbers_disagree(const char *first, const char *second)
{
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    while (at && isdigit((unsigned char)first[at - 1]))
        at--;
    return isdigit((unsigned char)first[at]) && isdigit((unsigned char)second[at]) &&
           strtoull(first + at, NULL, 10) > strtoull(second + at, NULL, 10);
}

static bool was_exported(const struct loader *loader, const char *name)
{
    char *stem = file_name_stem(name);
    bool exported = false;
    VEC_EACH (const struct bundle_entry, file, &loader->files) {
        const char *other = bundle_name_in(file, BUNDLE_CAMPAIGN);
        /* Tiled and spreadsheets add the name of a layer or a sheet. */
        exported |=
            other && file_name_is_level(other) && strncasecmp(other, stem, strlen(stem)) == 0;
    }
    free(stem);
    return exported;
}

/* Points out the maps that are still in their editor's format, and returns whether there are any.
 */
static bool report_unexported(struct loader *loader, bool is_error)
{
    bool found = false;
    VEC_EACH (const struct bundle_entry, file, &loader->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        const char *hint = name ? file_name_export_hint(name) : NULL;
        if (name && file_name_ends(name, ".tsv"))
            hint = "read only if campaign.json lists it; end its name in .csv";
        if (!hint || was_exported(loader, name))
            continue;
        struct site site = loader_site(loader, file);
        site_report(&site, is_error, "this is no level, since it is %s", hint);
        found = true;
    }
    return found;
}

static void list_from_folder(struct loader *loader, written_levels *levels)
{
    struct site site = {.report = loader->report, .file = loader->campaign->id};
    VEC(const char *) names = {0};
    VEC_EACH (const struct bundle_entry, file, &loader->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        if (name && file_name_is_level(name))
            *VEC_PUSH(&names) = name;
    }
    bool has_unexported = report_unexported(loader, !names.count);
    if (!names.count && !has_unexported)
        SITE_ERROR(&site, "this folder has no map (*.csv or *.data) and no campaign.json; save a "
                          "map as CSV, or list a drawn one (*.txt) in campaign.json");
    else if (names.count > CAMPAIGN_LEVELS_MAX)
        SITE_ERROR(&site, "this folder has %zu maps, and the limit is %d; remove some", names.count,
                   CAMPAIGN_LEVELS_MAX);
    else if (names.count)
        qsort(names.at, names.count, sizeof *names.at, file_name_compare);
    for (size_t i = 0; i < names.count && names.count <= CAMPAIGN_LEVELS_MAX; i++) {
        add_written(loader, levels, &site)->map = loader_keep(loader, names.at[i]);
        if (i && numbers_disagree(names.at[i - 1], names.at[i]))
            SITE_WARNING(&site, "in name order, %s comes before %s; begin short numbers with 0",
                         names.at[i - 1], names.at[i]);
    }
    VEC_FREE(&names);
}

/* The file from which a missing map was still to be exported, or null. */
static const char *find_original(const struct loader *loader, const char *map_name)
{
    size_t stem_size = strcspn(map_name, ".");
    VEC_EACH (const struct bundle_entry, file, &loader->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        if (name && file_name_export_hint(name) && strncasecmp(name, map_name, stem_size) == 0 &&
            name[stem_size] == '.')
            return name;
    }
    return NULL;
}

static struct bundle_entry *find_file(struct loader *loader, const struct site *site,
                                      const char *written)
{
    struct bundle_entry *file = bundle_find(&loader->files, BUNDLE_CAMPAIGN, written);
    if (file)
        return file;
    char *name = file_name_tidy(written);
    file = bundle_find(&loader->files, BUNDLE_CAMPAIGN, name);
    struct suggestion suggestion = {.typed = name};
    VEC_EACH (const struct bundle_entry, other, &loader->files)
        if (bundle_name_in(other, BUNDLE_CAMPAIGN))
            suggest_offer(&suggestion, bundle_name_in(other, BUNDLE_CAMPAIGN));
    const char *original = file_name_ends(name, ".json") ? NULL : find_original(loader, name);
    if (!file && !file_name_is_inside(name))
        SITE_ERROR(site, "\"%s\" is outside the campaign's folder; copy the file in", written);
    else if (!file && original)
        SITE_ERROR(site, "there is no file \"%s\", and \"%s\" is %s", written, original,
                   file_name_export_hint(original));
    else if (!file)
        SITE_ERROR(site, "there is no file \"%s\"; %s", written,
                   cure_suggest(suggestion.best, "give its whole name, with its extension").text);
    free(name);
    return file;
}

static struct bundle_entry *find_entities(struct loader *loader, const struct written_level *level,
                                          const struct bundle_entry *map, bool is_only_map)
{
    if (level->entities)
        return find_file(loader, &level->site, level->entities);
    if (!map)
        return NULL;
    char *name = file_name_of_entities(bundle_name_in(map, BUNDLE_CAMPAIGN));
    struct bundle_entry *file = bundle_find(&loader->files, BUNDLE_CAMPAIGN, name);
    free(name);
    return file || !is_only_map ? file
                                : bundle_find(&loader->files, BUNDLE_CAMPAIGN, ENTITIES_FILE);
}

static void design_level(struct loader *loader, const struct written_level *level,
                         struct draft *draft, bool is_only_map)
{
    struct bundle_entry *map = find_file(loader, &level->site, level->map);
    if (map)
        map_read(loader, draft, map, &level->options);
    struct bundle_entry *entities = find_entities(loader, level, map, is_only_map);
    bool listed = entities ? entities_read(loader, draft, entities) : !level->entities;
    draft->has_lost_entities = !listed || !draft->plan.tiles;
    loader->has_lost_entities |= draft->has_lost_entities;
    draft_finish(loader, draft);
    for (size_t i = 0; level->dark && i < size_area(draft->plan.size); i++)
        draft->plan.tiles[i] |= TILE_DARK;
}

/* A level without a name of its own goes by that of its map. */
static text_id name_level(struct loader *loader, const struct written_level *level, int index)
{
    char name[NAME_BYTES_MAX + 1] = "";
    char *stem = level->map ? file_name_stem(level->map) : NULL;
    if (level->name || stem)
        STR_COPY(name, level->name ? level->name : stem);
    free(stem);
    utf8_clean(name);
    if (*name)
        name_index_add(&loader->levels, name, index);
    return loader_text(loader, loader_keep(loader, name));
}

static void add_level(struct loader *loader, const struct written_level *level, struct draft *draft,
                      bool is_only_map)
{
    draft->site = draft->listing = level->site;
    if (level->map)
        design_level(loader, level, draft, is_only_map);
    struct level_def added = {
        .name = name_level(loader, level, (int)loader->campaign->levels.count),
        .generated = !level->map,
        .depth = level->depth,
        .style = (enum floor_style)int_max(STYLE_ANY, level->style),
        .plan = draft->plan,
        .supply_item = level->supply_item
                           ? entity_defs_item(loader, &level->site, level->supply_item)
                           : DEF_NONE,
        .supply_times = level->supply_item ? level->supply_times : 0,
    };
    *VEC_PUSH(&loader->campaign->levels) = added;
}

static void add_levels(struct loader *loader, const written_levels *levels, draft_list *drafts)
{
    size_t map_count = 0;
    VEC_EACH (const struct written_level, level, levels)
        map_count += level->map != NULL;
    VEC_EACH (const struct written_level, level, levels)
        add_level(loader, level, VEC_PUSH(drafts), map_count == 1);
    VEC_EACH (const struct written_level, level, levels)
        rules_declare(loader, &level->site, level->rules);
    for (size_t i = 0; i < levels->count; i++)
        rules_read(loader, &levels->at[i].site, levels->at[i].rules,
                   levels->at[i].map ? &drafts->at[i] : NULL, &loader->campaign->levels.at[i]);
}

void levels_load(struct loader *loader, draft_list *drafts)
{
    written_levels levels = {0};
    const char *only_map = bundle_setting(&loader->files, BUNDLE_ONLY_MAP);
    struct bundle_entry *manifest = bundle_find(&loader->files, BUNDLE_CAMPAIGN, MANIFEST_FILE);
    cJSON *root = NULL;
    if (only_map) {
        struct site site = {.report = loader->report};
        add_written(loader, &levels, &site)->map = loader_keep(loader, only_map);
    } else if (manifest) {
        struct site site = loader_site(loader, manifest);
        root = loader_read_json(loader, manifest, &site);
        site.line = root ? json_line(root) : 0;
        if (root)
            list_from_manifest(loader, &site, root, &levels);
    } else {
        list_from_folder(loader, &levels);
    }
    add_levels(loader, &levels, drafts);
    cJSON_Delete(root);
    VEC_FREE(&levels);
}
