/* Designed rooms, turned and mirrored, set into rock before any tunnel is dug. */
#include "server/sim/gen/blueprint.h"

#include "server/sim/gen/gen.h"
#include "server/sim/gen/materials.h"

enum { FIRST_VAULT_PERCENT = 75, SECOND_VAULT_PERCENT = 20, VAULT_TRIES = 20 };
/* A department always tries for one of its own, and tries harder, since its rooms may be dug. */
enum { DEPARTMENT_SECOND_VAULT_PERCENT = 35, DEPARTMENT_VAULT_TRIES = 300 };
/* Rock around a vault, which leaves tunnels a way round it. */
enum { VAULT_MARGIN = 3 };

struct setting {
    const struct plan *vault;
    struct turning turning;
    struct rect rect;
};

static struct pos setting_pos(const struct setting *setting, struct pos pos)
{
    pos = turning_apply(setting->turning, setting->vault->size, pos);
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
    setting->turning = turning_roll(blueprint->rng, 30);
    setting->rect.width = setting->turning.transposes ? size.height : size.width;
    setting->rect.height = setting->turning.transposes ? size.width : size.height;
    setting->rect.x = rng_below(blueprint->rng, BLUEPRINT_WIDTH - setting->rect.width);
    setting->rect.y = rng_below(blueprint->rng, BLUEPRINT_HEIGHT - setting->rect.height);

    struct pos porch = setting_porch(setting);
    setting->rect.x += porch.x % 2 == 0;
    setting->rect.y += porch.y % 2 == 0;
    for (int i = 0; i < blueprint->room_count; i++)
        if (rects_overlap(rect_grow(setting->rect, 2), blueprint->rooms[i]))
            return false;
    return blueprint_is_clear(blueprint, rect_grow(setting->rect, VAULT_MARGIN),
                              MARK_SEALED | MARK_KEPT);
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
            materials_turned(blueprint->campaign, placement->def, setting->turning)};
    struct pos porch = setting_porch(setting);
    blueprint->porches[blueprint->porch_count++] = porch;
    blueprint_mark(blueprint, porch, MARK_KEPT | MARK_TAKEN);
}

static bool is_departments_own(const struct blueprint *blueprint, const struct vault_def *vault)
{
    VEC_EACH (const int, index, &vault->departments)
        if (&blueprint->campaign->departments.at[*index] == blueprint->department)
            return true;
    return false;
}

static int weight_here(const struct blueprint *blueprint, const struct vault_def *vault,
                       bool only_own)
{
    if ((only_own || vault->departments.count > 0) && !is_departments_own(blueprint, vault))
        return 0;
    struct size size = vault->plan.size;
    bool suits = blueprint->depth >= vault->rarity.min_floor &&
                 blueprint->depth <= vault->rarity.max_floor &&
                 int_max(size.width, size.height) <= GEN_VAULT_SIDE_MAX;
    return suits ? vault->rarity.weight : 0;
}

/* Never `other`, since two of a kind would share the names of their gates. */
static const struct vault_def *roll_vault(struct blueprint *blueprint,
                                          const struct vault_def *other, bool only_own)
{
    const struct vault_def *chosen = NULL;
    uint64_t total = 0;
    VEC_EACH (const struct vault_def, vault, &blueprint->campaign->vaults) {
        uint64_t weight = vault == other ? 0 : (uint64_t)weight_here(blueprint, vault, only_own);
        total += weight;
        if (weight > 0 && rng_next(blueprint->rng) % total < weight)
            chosen = vault;
    }
    return chosen;
}

void vaults_set_in(struct blueprint *blueprint)
{
    bool in_department = blueprint->department != NULL;
    const int percents[BLUEPRINT_VAULTS_MAX] = {in_department ? 100 : FIRST_VAULT_PERCENT,
                                                in_department ? DEPARTMENT_SECOND_VAULT_PERCENT
                                                              : SECOND_VAULT_PERCENT};
    const struct vault_def *vault = NULL;
    for (int i = 0; i < BLUEPRINT_VAULTS_MAX && rng_percent(blueprint->rng, percents[i]); i++) {
        const struct vault_def *own = i == 0 ? roll_vault(blueprint, NULL, true) : NULL;
        vault = own ? own : roll_vault(blueprint, vault, false);
        if (!vault)
            return;
        struct setting setting = {.vault = &vault->plan};
        for (int tries = in_department ? DEPARTMENT_VAULT_TRIES : VAULT_TRIES; tries > 0; tries--)
            if (roll_setting(blueprint, &setting)) {
                stamp(blueprint, &setting);
                break;
            }
    }
}
