/* Designed rooms, turned and mirrored, set in before anything is dug. */
#include "server/sim/gen/blueprint.h"

#include "common/base/str.h"
#include "server/sim/gen/gen.h"

enum { FIRST_VAULT_PERCENT = 75, SECOND_VAULT_PERCENT = 20, VAULT_TRIES = 20 };
/* Rock around a vault, which leaves tunnels a way round it. */
enum { VAULT_MARGIN = 3 };

struct setting {
    const struct plan *vault;
    bool flips_x;
    bool flips_y;
    bool transposes;
    struct rect rect;
};

static struct pos setting_pos(const struct setting *setting, struct pos pos)
{
    if (setting->flips_x)
        pos.x = setting->vault->size.width - 1 - pos.x;
    if (setting->flips_y)
        pos.y = setting->vault->size.height - 1 - pos.y;
    if (setting->transposes)
        pos = (struct pos){pos.y, pos.x};
    return (struct pos){setting->rect.x + pos.x, setting->rect.y + pos.y};
}

/* The cell just outside the way in. */
static struct pos setting_porch(const struct setting *setting)
{
    struct pos pos = setting->vault->start;
    if (pos.y == 0)
        pos.y--;
    else if (pos.y == setting->vault->size.height - 1)
        pos.y++;
    else
        pos.x = pos.x == 0 ? -1 : setting->vault->size.width;
    return setting_pos(setting, pos);
}

/* Returns false where the place that it rolled is taken or off the map. */
static bool roll_setting(struct blueprint *blueprint, struct setting *setting)
{
    struct size size = setting->vault->size;
    setting->flips_x = rng_percent(blueprint->rng, 50);
    setting->flips_y = rng_percent(blueprint->rng, 50);
    setting->transposes = rng_percent(blueprint->rng, 30);
    setting->rect.width = setting->transposes ? size.height : size.width;
    setting->rect.height = setting->transposes ? size.width : size.height;
    setting->rect.x = rng_below(blueprint->rng, BLUEPRINT_WIDTH - setting->rect.width);
    setting->rect.y = rng_below(blueprint->rng, BLUEPRINT_HEIGHT - setting->rect.height);

    struct pos porch = setting_porch(setting);
    setting->rect.x += porch.x % 2 == 0;
    setting->rect.y += porch.y % 2 == 0;
    return blueprint_is_clear(blueprint, rect_grow(setting->rect, VAULT_MARGIN),
                              MARK_SEALED | MARK_KEPT);
}

/* Takes and gives a direction plus one, or 0 for none. */
static int turn_way(const struct setting *setting, int way)
{
    struct pos origin = {0, 0};
    return way ? 1 + (int)dir_toward(setting_pos(setting, origin),
                                     setting_pos(setting, pos_step(origin, (enum dir)(way - 1))))
               : 0;
}

/* A belt or a fan that is turned becomes the one of the same name that points the new way. */
static int turn_material(const struct campaign *campaign, const struct setting *setting, int index)
{
    const struct material_def *def = &campaign->materials.at[index];
    for (size_t i = 0; (def->carries || def->blows) && i < campaign->materials.count; i++) {
        const struct material_def *twin = &campaign->materials.at[i];
        if (str_equal(twin->name, def->name) && twin->carries == turn_way(setting, def->carries) &&
            twin->blows == turn_way(setting, def->blows))
            return (int)i;
    }
    return index;
}

static void stamp(struct blueprint *blueprint, const struct setting *setting)
{
    const struct plan *vault = setting->vault;
    for (size_t i = 0; i < size_area(vault->size); i++) {
        struct pos pos = setting_pos(setting, size_pos(vault->size, i));
        blueprint->plan->tiles[blueprint_index(pos)] = vault->tiles[i];
        blueprint_mark(blueprint, pos, MARK_SEALED);
        enum terrain terrain = blueprint_terrain(blueprint, pos);
        if (terrain == TERRAIN_STAIRS_NEXT || terrain == TERRAIN_STAIRS_BACK)
            blueprint_set(blueprint, pos, TERRAIN_FLOOR);
        if (terrain == TERRAIN_DOOR_LOCKED && blueprint->key == DEF_NONE)
            blueprint_set(blueprint, pos, TERRAIN_DOOR_CLOSED);
    }
    VEC_EACH (const struct placement, placement, &vault->placements) {
        struct placement *copy = VEC_PUSH(&blueprint->plan->placements);
        *copy = *placement;
        copy->pos = setting_pos(setting, placement->pos);
    }
    VEC_EACH (const struct material_placement, placement, &vault->materials)
        *VEC_PUSH(&blueprint->plan->materials) = (struct material_placement){
            setting_pos(setting, placement->pos),
            turn_material(blueprint->campaign, setting, placement->def)};
    struct pos porch = setting_porch(setting);
    blueprint->porches[blueprint->porch_count++] = porch;
    blueprint_mark(blueprint, porch, MARK_KEPT | MARK_TAKEN);
}

static int weight_here(const struct blueprint *blueprint, const struct vault_def *vault)
{
    struct size size = vault->plan.size;
    bool suits = blueprint->depth >= vault->rarity.min_floor &&
                 blueprint->depth <= vault->rarity.max_floor &&
                 int_max(size.width, size.height) <= GEN_VAULT_SIDE_MAX;
    return suits ? vault->rarity.weight : 0;
}

/* Never `other`, since two of a kind would share the names of their gates. */
static const struct vault_def *roll_vault(struct blueprint *blueprint,
                                          const struct vault_def *other)
{
    const struct vault_def *chosen = NULL;
    uint64_t total = 0;
    VEC_EACH (const struct vault_def, vault, &blueprint->campaign->vaults) {
        uint64_t weight = vault == other ? 0 : (uint64_t)weight_here(blueprint, vault);
        total += weight;
        if (weight > 0 && rng_next(blueprint->rng) % total < weight)
            chosen = vault;
    }
    return chosen;
}

void vaults_set_in(struct blueprint *blueprint)
{
    static const int percents[BLUEPRINT_VAULTS_MAX] = {FIRST_VAULT_PERCENT, SECOND_VAULT_PERCENT};
    const struct vault_def *vault = NULL;
    for (int i = 0; i < BLUEPRINT_VAULTS_MAX && rng_percent(blueprint->rng, percents[i]); i++) {
        vault = roll_vault(blueprint, vault);
        if (!vault)
            return;
        struct setting setting = {.vault = &vault->plan};
        for (int tries = 0; tries < VAULT_TRIES; tries++)
            if (roll_setting(blueprint, &setting)) {
                stamp(blueprint, &setting);
                break;
            }
    }
}
