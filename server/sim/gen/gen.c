#include "server/sim/gen/gen.h"

#include <string.h>

#include "common/base/mem.h"
#include "server/sim/gen/blueprint.h"

static void (*const styles[STYLE_COUNT])(struct blueprint *blueprint) = {
    [STYLE_ROOMS] = style_rooms,
    [STYLE_BURROWS] = style_burrows,
    [STYLE_MACHINERY] = style_machinery,
};

static int first_key(const struct campaign *campaign)
{
    for (size_t i = 0; i < campaign->items.count; i++)
        if (campaign->items.at[i].type == ITEM_KEY)
            return (int)i;
    return DEF_NONE;
}

/* The way onward is in a room, among the farthest third of the floor. */
static void add_stairs(struct blueprint *blueprint)
{
    blueprint_set(blueprint, blueprint->plan->start, TERRAIN_STAIRS_BACK);
    int nearest = blueprint->reached_count * 2 / 3;
    for (int i = rng_range(blueprint->rng, nearest, blueprint->reached_count - 1); i > 0; i--) {
        struct pos pos = blueprint_pos(blueprint->reached[i]);
        if (blueprint_marked(blueprint, pos, MARK_ROOM) && blueprint_can_block(blueprint, pos)) {
            blueprint_set(blueprint, pos, TERRAIN_STAIRS_NEXT);
            blueprint_mark(blueprint, pos, MARK_TAKEN);
            return;
        }
    }
}

void gen_plan(struct plan *plan, const struct campaign *campaign, const struct level_def *level,
              struct rng *rng)
{
    *plan = (struct plan){.size = {BLUEPRINT_WIDTH, BLUEPRINT_HEIGHT}};
    plan->tiles = mem_alloc(BLUEPRINT_AREA, sizeof *plan->tiles);
    memset(plan->tiles, TERRAIN_WALL | TILE_DARK, BLUEPRINT_AREA);
    struct blueprint blueprint = {
        .campaign = campaign,
        .plan = plan,
        .rng = rng,
        .depth = level->depth,
        .key = first_key(campaign),
    };
    enum floor_style style = level->style;
    if (style == STYLE_ANY)
        style = (enum floor_style)rng_range(rng, STYLE_ANY + 1, STYLE_COUNT - 1);

    vaults_set_in(&blueprint);
    styles[style](&blueprint);
    doors_hang(&blueprint);
    blueprint_flood(&blueprint);
    add_stairs(&blueprint);
    doors_add_closets(&blueprint);
    furnish_floor(&blueprint);
}
