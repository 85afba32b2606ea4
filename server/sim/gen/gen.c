#include "server/sim/gen/gen.h"

#include <string.h>

#include "common/base/mem.h"
#include "server/sim/gen/materials.h"
#include "server/sim/gen/styles/layout.h"

static void (*const styles[STYLE_COUNT])(struct blueprint *blueprint) = {
#define STYLE(id, name) [STYLE_##id] = style_##name,
#include "server/sim/definitions/styles.def"
#undef STYLE
};

static int first_key(const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].type == ITEM_KEY)
            return (int)i;
    return DEF_NONE;
}

/* The first three styles fit their rooms round the vaults, and need no department, so they are the
 * ones that "any" picks from. The rest lay out their rooms first. */
static void lay_out(struct blueprint *blueprint, const struct gen_brief *brief)
{
    enum floor_style style = brief->department ? brief->department->style : brief->level->style;
    if (style == STYLE_ANY)
        style = (enum floor_style)rng_range(blueprint->rng, STYLE_ROOMS, STYLE_MACHINERY);
    if (style > STYLE_MACHINERY) {
        blueprint->flips_x = rng_percent(blueprint->rng, 50);
        blueprint->flips_y = rng_percent(blueprint->rng, 50);
    }
    if (brief->lair)
        vaults_set_in_lair(blueprint, brief->lair, brief->fork);
    if (style <= STYLE_MACHINERY)
        vaults_set_in(blueprint);
    styles[style](blueprint);
}

void gen_plan(struct plan *plan, const struct campaign *campaign, const struct gen_brief *brief,
              struct rng *rng)
{
    *plan = (struct plan){.size = {BLUEPRINT_WIDTH, BLUEPRINT_HEIGHT}};
    plan->tiles = mem_alloc(BLUEPRINT_AREA, sizeof *plan->tiles);
    memset(plan->tiles, TERRAIN_WALL | TILE_DARK, BLUEPRINT_AREA);
    struct blueprint blueprint = {
        .campaign = campaign,
        .department = brief->department,
        .plan = plan,
        .rng = rng,
        .depth = brief->level->depth,
        .key = first_key(campaign),
    };
    lay_out(&blueprint, brief);
    doors_hang(&blueprint);
    blueprint_flood(&blueprint);
    stairs_add(&blueprint, brief->fork);
    doors_add_closets(&blueprint);
    furnish_floor(&blueprint);
    if (!brief->department)
        return;
    furnishings_lay(&blueprint);
    blueprint_flood(&blueprint);
    staff_floor(&blueprint, brief->level->is_choice);
}

void gen_free_plan(struct plan *plan)
{
    free(plan->tiles);
    VEC_FREE(&plan->placements);
    VEC_FREE(&plan->materials);
}
