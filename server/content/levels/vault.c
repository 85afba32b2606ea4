#include "server/content/levels/vault.h"

#include "common/text/native/json_build.h"
#include "common/text/utf8.h"
#include "server/content/bundles/file_name.h"
#include "server/content/definitions/definition_kinds.h"
#include "server/content/definitions/definitions.h"
#include "server/content/entities/placing.h"
#include "server/content/levels/lair_check.h"
#include "server/content/maps/map.h"
#include "server/sim/gen/gen.h"

/* A header's value is one text, so its names have commas between. */
static void field_department_names(const struct reading *reading)
{
    char *names = field_to_text(reading, reading->value);
    if (!names)
        return;
    index_list *list = reading->to;
    CONTEXT_RESERVE(reading->context, list, strlen(names) / 2 + 1);
    char *rest = NULL;
    for (char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        utf8_trim(name);
        int index = context_resolve(reading->context, &reading->where,
                                    &reading->context->departments, "department", name);
        if (index != DEF_NONE)
            *VEC_PUSH(list) = index;
    }
}

static const struct file_field header_fields[] = {
    VERSION_FIELD,
    NAME_FIELD("name", struct vault_def, name),
    RARITY_FIELDS(struct vault_def),
    FILE_FIELD("departments", field_department_names, struct vault_def, departments,
               .high = MESSAGE_BYTES_MAX, .since = 2),
    {0},
};

static const struct file_field lair_header_fields[] = {
    VERSION_FIELD,
    TEXT_FIELD("text", struct vault_def, text, MESSAGE_BYTES_MAX),
    RARITY_FIELDS(struct vault_def),
    {0},
};

static bool check_way_in(const struct plan_builder *builder)
{
    struct size size = builder->plan.size;
    struct pos start = builder->plan.start;
    bool on_side = start.x == 0 || start.x == size.width - 1;
    bool on_end = start.y == 0 || start.y == size.height - 1;
    if (!builder->has_start || on_side == on_end)
        REPORT_ERROR(&builder->where,
                     "a vault needs a way in; put \"@\" on its edge, not in a corner");
    return builder->has_start && on_side != on_end;
}

static void check_vault(const struct plan_builder *builder)
{
    struct size size = builder->plan.size;
    if (size.width > GEN_VAULT_SIDE_MAX || size.height > GEN_VAULT_SIDE_MAX)
        REPORT_WARNING(&builder->where, "no floor has room for this; make it at most %dx%d",
                       GEN_VAULT_SIDE_MAX, GEN_VAULT_SIDE_MAX);
    for (size_t i = 0; i < size_area(size); i++) {
        enum terrain terrain = tile_terrain(builder->plan.tiles[i]);
        if (terrain == TERRAIN_STAIRS_NEXT || terrain == TERRAIN_STAIRS_BACK) {
            REPORT_ERROR(&builder->where, "a floor has its own stairs; remove those in this vault");
            return;
        }
    }
}

static struct vault_def read_vault(struct load_context *context, struct bundle_entry *file,
                                   bool is_lair)
{
    char *stem = file_name_stem(file->name);
    struct vault_def vault = {
        .name = context_keep(context, stem),
        .text = (char *)"",
        .rarity = {.min_floor = 1, .max_floor = DEF_NUMBER_MAX, .weight = RARITY_WEIGHT_DEFAULT}};
    free(stem);
    struct plan_builder builder = {.where = context_locate_file(context, file), .is_vault = true};
    struct buf text = {0};
    struct json_node *header = json_new_object();
    if (context_read_text(context, file, &builder.where, &text))
        map_drawn_read(context, &builder, text.bytes, header);
    fields_read(context, &builder.where, header, is_lair ? lair_header_fields : header_fields,
                UNKNOWN_FIELDS_WARN, &vault);
    definition_order_range(&builder.where, (struct range_ends){"minFloor", "maxFloor", true, true},
                           &vault.rarity.min_floor, &vault.rarity.max_floor);
    entities_place(context, &builder);
    bool has_way_in = builder.plan.tiles && check_way_in(&builder);
    if (is_lair && has_way_in)
        lair_check(context->campaign, &builder);
    else if (!is_lair && builder.plan.tiles)
        check_vault(&builder);
    vault.plan = builder.plan;
    builder_free(&builder);
    json_free(header);
    buf_free(&text);
    return vault;
}

static void add_vault(struct load_context *context, struct bundle_entry *file, const char *name)
{
    bool is_lair = file_name_is_lair(name);
    struct vault_def vault = read_vault(context, file, is_lair);
    vault_list *list = is_lair ? &context->campaign->lairs : &context->campaign->vaults;
    int next = (int)list->count;
    const struct name_entry *known = name_index_find(&context->vaults, name);
    struct vault_def *slot = known ? &list->at[known->value] : VEC_PUSH(list);
    name_index_add(&context->vaults, name, next);
    free(slot->plan.tiles);
    VEC_FREE(&slot->plan.materials);
    VEC_FREE(&slot->plan.placements);
    *slot = vault;
}

void vaults_load(struct load_context *context)
{
    for (const char *const *layer = definition_layers; *layer; layer++) {
        VEC_EACH (struct bundle_entry, file, &context->files) {
            const char *name = bundle_name_in(file, *layer);
            if (name && file_name_is_vault(name))
                add_vault(context, file, name);
        }
    }
}
