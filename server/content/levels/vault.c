#include "server/content/levels/vault.h"

#include "server/content/bundles/file_name.h"
#include "server/content/definitions/definition_kinds.h"
#include "server/content/definitions/definitions.h"
#include "server/content/maps/map.h"
#include "server/sim/gen/gen.h"

static const struct file_field header_fields[] = {VERSION_FIELD,
                                                  NAME_FIELD("name", struct vault_def, name),
                                                  RARITY_FIELDS(struct vault_def),
                                                  {0}};

static void check_shape(const struct draft *draft)
{
    struct size size = draft->plan.size;
    struct pos start = draft->plan.start;
    bool on_side = start.x == 0 || start.x == size.width - 1;
    bool on_end = start.y == 0 || start.y == size.height - 1;
    if (!draft->has_start || on_side == on_end)
        SITE_ERROR(&draft->site, "a vault needs a way in; put \"@\" on its edge, not in a corner");
    if (size.width > GEN_VAULT_SIDE_MAX || size.height > GEN_VAULT_SIDE_MAX)
        SITE_WARNING(&draft->site, "no floor has room for this; make it at most %dx%d",
                     GEN_VAULT_SIDE_MAX, GEN_VAULT_SIDE_MAX);
    for (size_t i = 0; i < size_area(size); i++) {
        enum terrain terrain = tile_terrain(draft->plan.tiles[i]);
        if (terrain == TERRAIN_STAIRS_NEXT || terrain == TERRAIN_STAIRS_BACK) {
            SITE_ERROR(&draft->site, "a floor has its own stairs; remove those in this vault");
            return;
        }
    }
}

static struct vault_def read_vault(struct loader *loader, struct bundle_entry *file)
{
    char *stem = file_name_stem(file->name);
    struct vault_def vault = {
        .name = loader_keep(loader, stem),
        .rarity = {.min_floor = 1, .max_floor = DEF_NUMBER_MAX, .weight = RARITY_WEIGHT_DEFAULT}};
    free(stem);
    struct draft draft = {.site = loader_site(loader, file), .is_vault = true};
    struct buf text = {0};
    cJSON *header = cJSON_CreateObject();
    if (loader_read_text(loader, file, &draft.site, &text))
        map_drawn_read(loader, &draft, text.bytes, header);
    fields_read(loader, &draft.site, header, header_fields, UNKNOWN_FIELDS_WARN, &vault);
    definition_order_range(&draft.site, (struct range_ends){"minFloor", "maxFloor", true, true},
                           &vault.rarity.min_floor, &vault.rarity.max_floor);
    draft_finish(loader, &draft);
    if (draft.plan.tiles)
        check_shape(&draft);
    vault.plan = draft.plan;
    draft_free(&draft);
    cJSON_Delete(header);
    buf_free(&text);
    return vault;
}

static void add_vault(struct loader *loader, struct bundle_entry *file, const char *name)
{
    struct vault_def vault = read_vault(loader, file);
    int next = (int)loader->campaign->vaults.count;
    int index = name_index_add(&loader->vaults, name, next);
    struct vault_def *slot =
        index == next ? VEC_PUSH(&loader->campaign->vaults) : &loader->campaign->vaults.at[index];
    free(slot->plan.tiles);
    VEC_FREE(&slot->plan.placements);
    *slot = vault;
}

void vaults_load(struct loader *loader)
{
    for (const char *const *layer = definition_layers; *layer; layer++) {
        VEC_EACH (struct bundle_entry, file, &loader->files) {
            const char *name = bundle_name_in(file, *layer);
            if (name && file_name_is_vault(name))
                add_vault(loader, file, name);
        }
    }
}
