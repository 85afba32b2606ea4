#include "server/content/levels/levels.h"

#include <ctype.h>
#include <strings.h>

#include "common/base/mem.h"
#include "common/base/str.h"
#include "common/text/suggest.h"
#include "common/text/utf8.h"
#include "server/content/bundles/file_name.h"
#include "server/content/definitions/department_fields.h"
#include "server/content/entities/entity_defs.h"
#include "server/content/entities/placing.h"
#include "server/content/levels/rules.h"
#include "server/content/maps/map.h"

enum { FILE_NAME_BYTES_MAX = 255, WALLS_BYTES_MAX = 4096, SUPPLY_TIMES_MAX = 100 };

struct manifest {
    char *title;
    char *text;
    bool is_tutorial;
    const struct json_node *levels;
};

/* A level as its file has it. */
struct written_level {
    struct location where;
    char *name;
    char *map;
    char *entities;
    int style; /* -1 where it is not generated. */
    index_list departments;
    bool is_choice;
    bool has_boss;
    int depth;
    bool dark;
    struct map_options options;
    char *supply_item;
    int supply_times;
    const struct json_node *rules;
};

typedef VEC(struct written_level) written_levels;

static const struct file_field manifest_fields[] = {
    VERSION_FIELD,
    NAME_FIELD("title", struct manifest, title),
    TEXT_FIELD("text", struct manifest, text, LINE_BYTES - 1),
    FILE_FIELD("tutorial", field_bool, struct manifest, is_tutorial, .since = 2),
    FILE_FIELD("levels", field_node, struct manifest, levels, .required = true),
    {0},
};

static const struct file_field level_fields[] = {
    NAME_FIELD("name", struct written_level, name),
    FILE_FIELD("map", field_name, struct written_level, map, .high = FILE_NAME_BYTES_MAX),
    FILE_FIELD("entities", field_name, struct written_level, entities, .high = FILE_NAME_BYTES_MAX),
    CHOICE_FIELD("generate", struct written_level, style, style_names, false),
    FILE_FIELD("departments", field_departments, struct written_level, departments,
               .high = NAME_BYTES_MAX, .since = 2),
    FILE_FIELD("choice", field_bool, struct written_level, is_choice, .since = 2),
    FILE_FIELD("boss", field_bool, struct written_level, has_boss, .since = 2),
    INT_FIELD("depth", struct written_level, depth, 0, CAMPAIGN_LEVELS_MAX),
    BOOL_FIELD("dark", struct written_level, dark),
    INT_FIELD("width", struct written_level, options.width, 1, MAP_SIDE_MAX),
    TEXT_FIELD("walls", struct written_level, options.walls, WALLS_BYTES_MAX),
    NAME_FIELD("supply", struct written_level, supply_item),
    INT_FIELD("supplyTimes", struct written_level, supply_times, 1, SUPPLY_TIMES_MAX),
    OTHER_FIELD("rules", field_node, struct written_level, rules),
    {0},
};

static struct written_level *add_written(const struct load_context *context, written_levels *levels,
                                         const struct location *where)
{
    int depth = int_max(1, (int)levels->count);
    struct written_level *level = VEC_PUSH(levels);
    *level = (struct written_level){.where = *where,
                                    .style = -1,
                                    .depth = depth,
                                    .options = context->options,
                                    .supply_times = 1};
    return level;
}

static void read_listed_level(struct load_context *context, struct written_level *level,
                              const struct json_node *node)
{
    if (json_is(node, JSON_STRING)) {
        const struct file_field map = {.key = "map", .high = FILE_NAME_BYTES_MAX, .required = true};
        field_name(&(struct reading){context, level->where, &map, node, &level->map});
        return;
    }
    bool whole =
        fields_read(context, &level->where, node, level_fields, UNKNOWN_FIELDS_WARN, level);
    if (whole && (level->map != NULL) + (level->style >= 0) + (level->departments.count > 0) != 1)
        REPORT_ERROR(&level->where,
                     "a level has either a \"map\", or \"generate\" with a style such "
                     "as \"any\", or \"departments\"; give it one of them");
    else if (whole && !level->map && (level->entities || level->dark))
        REPORT_WARNING(&level->where, "a generated level does not use \"entities\" or \"dark\"");
}

static void list_from_manifest(struct load_context *context, const struct location *where,
                               const struct json_node *root, written_levels *levels)
{
    struct manifest manifest = {.title = context->campaign->title, .text = context->campaign->text};
    fields_read(context, where, root, manifest_fields, UNKNOWN_FIELDS_WARN, &manifest);
    context->campaign->title = manifest.title;
    context->campaign->text = manifest.text;
    context->campaign->is_tutorial = manifest.is_tutorial;
    size_t count = field_count(manifest.levels);
    if (manifest.levels && (!count || count > CAMPAIGN_LEVELS_MAX)) {
        REPORT_ERROR(where, "\"levels\" must list from 1 to %d, not %zu", CAMPAIGN_LEVELS_MAX,
                     count);
        return;
    }
    FIELD_EACH(node, manifest.levels)
    {
        struct location here = location_part(where, json_line(node), "level %zu", levels->count);
        read_listed_level(context, add_written(context, levels, &here), node);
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

static bool was_exported(const struct load_context *context, const char *name)
{
    char *stem = file_name_stem(name);
    bool exported = false;
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *other = bundle_name_in(file, BUNDLE_CAMPAIGN);
        /* Tiled and spreadsheets add the name of a layer or a sheet. */
        exported |= other &&
                    (file_name_is_level(other) ||
                     (file_name_is_tiled(other) && !file_name_is_tiled(name))) &&
                    strncasecmp(other, stem, strlen(stem)) == 0;
    }
    free(stem);
    return exported;
}

/* Points out the maps that are still in their editor's format, and returns whether there are any.
 */
static bool report_unexported(struct load_context *context, bool is_error, bool reads_tiled)
{
    bool found = false;
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        const char *hint = name ? file_name_export_hint(name) : NULL;
        if (name && file_name_ends(name, ".tsv"))
            hint = "read only if campaign.json lists it; end its name in .csv";
        if (name && file_name_is_tiled(name) && !reads_tiled)
            hint = "among maps of another form; list them all in campaign.json";
        if (!hint || was_exported(context, name))
            continue;
        struct location where = context_locate_file(context, file);
        report_problem(&where, is_error, "this is no level, since it is %s", hint);
        found = true;
    }
    return found;
}

static void list_from_folder(struct load_context *context, written_levels *levels)
{
    struct location where = {.report = context->report, .file = context->campaign->id};
    VEC(const char *) names = {0};
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        if (name && file_name_is_level(name))
            *VEC_PUSH(&names) = name;
    }
    bool reads_tiled = !names.count;
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        if (reads_tiled && name && file_name_is_tiled(name) && !strchr(name, '/'))
            *VEC_PUSH(&names) = name;
    }
    bool has_unexported = report_unexported(context, !names.count, reads_tiled);
    if (!names.count && !has_unexported)
        REPORT_ERROR(&where,
                     "this folder has no map (*.csv, *.tmj or *.data) and no campaign.json; save a "
                     "map as CSV, or list a drawn one (*.txt) in campaign.json");
    else if (names.count > CAMPAIGN_LEVELS_MAX)
        REPORT_ERROR(&where, "this folder has %zu maps, and the limit is %d; remove some",
                     names.count, CAMPAIGN_LEVELS_MAX);
    else if (names.count)
        qsort(names.at, names.count, sizeof *names.at, file_name_compare);
    for (size_t i = 0; i < names.count && names.count <= CAMPAIGN_LEVELS_MAX; i++) {
        add_written(context, levels, &where)->map = context_keep(context, names.at[i]);
        if (i && numbers_disagree(names.at[i - 1], names.at[i]))
            REPORT_WARNING(&where, "in name order, %s comes before %s; begin short numbers with 0",
                           names.at[i - 1], names.at[i]);
    }
    VEC_FREE(&names);
}

/* The file from which a missing map was still to be exported, or null. */
static const char *find_original(const struct load_context *context, const char *map_name)
{
    size_t stem_size = strcspn(map_name, ".");
    VEC_EACH (const struct bundle_entry, file, &context->files) {
        const char *name = bundle_name_in(file, BUNDLE_CAMPAIGN);
        if (name && file_name_export_hint(name) && strncasecmp(name, map_name, stem_size) == 0 &&
            name[stem_size] == '.')
            return name;
    }
    return NULL;
}

static struct bundle_entry *find_file(struct load_context *context, const struct location *where,
                                      const char *written)
{
    struct bundle_entry *file = bundle_find(&context->files, BUNDLE_CAMPAIGN, written);
    if (file)
        return file;
    char *name = file_name_tidy(written);
    file = bundle_find(&context->files, BUNDLE_CAMPAIGN, name);
    struct suggestion suggestion = {.typed = name};
    VEC_EACH (const struct bundle_entry, other, &context->files)
        if (bundle_name_in(other, BUNDLE_CAMPAIGN))
            suggest_offer(&suggestion, bundle_name_in(other, BUNDLE_CAMPAIGN));
    const char *original = file_name_ends(name, ".json") ? NULL : find_original(context, name);
    if (!file && !file_name_is_inside(name))
        REPORT_ERROR(where, "\"%s\" is outside the campaign's folder; copy the file in", written);
    else if (!file && original)
        REPORT_ERROR(where, "there is no file \"%s\", and \"%s\" is %s", written, original,
                     file_name_export_hint(original));
    else if (!file)
        REPORT_ERROR(where, "there is no file \"%s\"; %s", written,
                     cure_suggest(suggestion.best, "give its whole name, with its extension").text);
    free(name);
    return file;
}

static struct bundle_entry *find_entities(struct load_context *context,
                                          const struct written_level *level,
                                          const struct bundle_entry *map, bool is_only_map)
{
    if (level->entities)
        return find_file(context, &level->where, level->entities);
    if (!map)
        return NULL;
    char *name = file_name_of_entities(bundle_name_in(map, BUNDLE_CAMPAIGN));
    struct bundle_entry *file = bundle_find(&context->files, BUNDLE_CAMPAIGN, name);
    free(name);
    return file || !is_only_map ? file
                                : bundle_find(&context->files, BUNDLE_CAMPAIGN, ENTITIES_FILE);
}

static void design_level(struct load_context *context, const struct written_level *level,
                         struct plan_builder *builder, bool is_only_map)
{
    struct bundle_entry *map = find_file(context, &level->where, level->map);
    if (map)
        map_read(context, builder, map, &level->options);
    struct bundle_entry *entities = find_entities(context, level, map, is_only_map);
    bool listed = entities ? entities_read(context, builder, entities) : !level->entities;
    builder->has_lost_entities = !listed || !builder->plan.tiles;
    context->has_lost_entities |= builder->has_lost_entities;
    entities_place(context, builder);
    for (size_t i = 0; level->dark && i < size_area(builder->plan.size); i++)
        builder->plan.tiles[i] |= TILE_DARK;
}

/* A level without a name of its own goes by that of its map. */
static text_id name_level(struct load_context *context, const struct written_level *level,
                          int index)
{
    char name[NAME_BYTES_MAX + 1] = "";
    char *stem = level->map ? file_name_stem(level->map) : NULL;
    if (level->name || stem)
        STR_COPY(name, level->name ? level->name : stem);
    free(stem);
    utf8_clean(name);
    if (*name)
        name_index_add(&context->levels, name, index);
    return context_add_text(context, context_keep(context, name));
}

/* Only the generator can build a landing with two stairs and their signs. */
static bool check_choice(const struct campaign *campaign, const struct written_level *level)
{
    bool has_two = false;
    VEC_EACH (const int, index, &level->departments)
        has_two |= *index != level->departments.at[0];
    if (!has_two)
        REPORT_ERROR(&level->where, "a \"choice\" is between \"departments\"; list two or more");
    else if (!campaign->levels.count || !campaign->levels.at[campaign->levels.count - 1].generated)
        REPORT_ERROR(&level->where, "a \"choice\" is made on the level before, which must be "
                                    "generated; add such a level, or remove \"choice\"");
    return has_two;
}

static bool check_boss(const struct campaign *campaign, const struct written_level *level)
{
    bool has_lair = false;
    VEC_EACH (const struct vault_def, lair, &campaign->lairs)
        has_lair |= rarity_suits(&lair->rarity, level->depth);
    if (level->map)
        REPORT_ERROR(&level->where, "\"boss\" is for a generated level; on a map, place a monster "
                                    "that has \"holdsFloor\": true");
    else if (!has_lair)
        REPORT_ERROR(&level->where, "no lair suits depth %d; add one to lairs/, or remove \"boss\"",
                     level->depth);
    return !level->map;
}

static void add_level(struct load_context *context, const struct written_level *level,
                      struct plan_builder *builder, bool is_only_map)
{
    builder->where = builder->listing = level->where;
    if (level->map)
        design_level(context, level, builder, is_only_map);
    struct level_def added = {
        .name = name_level(context, level, (int)context->campaign->levels.count),
        .generated = !level->map,
        .depth = level->depth,
        .style = (enum floor_style)int_max(STYLE_ANY, level->style),
        .departments = level->departments,
        .is_choice = level->is_choice && check_choice(context->campaign, level),
        .has_boss = level->has_boss && check_boss(context->campaign, level),
        .plan = builder->plan,
        .supply_item = level->supply_item
                           ? entity_defs_item(context, &level->where, level->supply_item)
                           : DEF_NONE,
        .supply_times = level->supply_item ? level->supply_times : 0,
    };
    *VEC_PUSH(&context->campaign->levels) = added;
}

static void add_levels(struct load_context *context, const written_levels *levels,
                       builder_list *builders)
{
    size_t map_count = 0;
    VEC_EACH (const struct written_level, level, levels)
        map_count += level->map != NULL;
    VEC_EACH (const struct written_level, level, levels)
        add_level(context, level, VEC_PUSH(builders), map_count == 1);
    VEC_EACH (const struct written_level, level, levels)
        rules_declare(context, &level->where, level->rules);
    for (size_t i = 0; i < levels->count; i++)
        rules_read(context, &levels->at[i].where, levels->at[i].rules,
                   levels->at[i].map ? &builders->at[i] : NULL, &context->campaign->levels.at[i]);
}

void levels_load(struct load_context *context, builder_list *builders)
{
    written_levels levels = {0};
    const char *only_map = bundle_setting(&context->files, BUNDLE_ONLY_MAP);
    struct bundle_entry *manifest = bundle_find(&context->files, BUNDLE_CAMPAIGN, MANIFEST_FILE);
    struct json_node *root = NULL;
    if (only_map) {
        struct location where = {.report = context->report};
        add_written(context, &levels, &where)->map = context_keep(context, only_map);
    } else if (manifest) {
        struct location where = context_locate_file(context, manifest);
        root = context_read_json(context, manifest, &where);
        where.line = root ? json_line(root) : 0;
        if (root)
            list_from_manifest(context, &where, root, &levels);
    } else {
        list_from_folder(context, &levels);
    }
    add_levels(context, &levels, builders);
    json_free(root);
    VEC_FREE(&levels);
}
