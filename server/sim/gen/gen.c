#include "server/sim/gen/gen.h"

#include <string.h>

#include "common/base/mem.h"
#include "server/sim/gen/canvas.h"

static void (*const styles[STYLE_COUNT])(struct canvas *canvas) = {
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
static void add_stairs(struct canvas *canvas)
{
    canvas_set(canvas, canvas->plan->start, TERRAIN_STAIRS_BACK);
    int nearest = canvas->reached_count * 2 / 3;
    for (int i = rng_range(canvas->rng, nearest, canvas->reached_count - 1); i > 0; i--) {
        struct pos pos = canvas_pos(canvas->reached[i]);
        if (canvas_marked(canvas, pos, MARK_ROOM) && canvas_can_block(canvas, pos)) {
            canvas_set(canvas, pos, TERRAIN_STAIRS_NEXT);
            canvas_mark(canvas, pos, MARK_TAKEN);
            return;
        }
    }
}

void gen_plan(struct plan *plan, const struct campaign *campaign, const struct level_def *level,
              struct rng *rng)
{
    *plan = (struct plan){.size = {CANVAS_WIDTH, CANVAS_HEIGHT}};
    plan->tiles = mem_alloc(CANVAS_AREA, sizeof *plan->tiles);
    memset(plan->tiles, TERRAIN_WALL | TILE_DARK, CANVAS_AREA);
    struct canvas canvas = {
        .campaign = campaign,
        .plan = plan,
        .rng = rng,
        .depth = level->depth,
        .key = first_key(campaign),
    };
    enum floor_style style = level->style;
    if (style == STYLE_ANY)
        style = (enum floor_style)rng_range(rng, STYLE_ANY + 1, STYLE_COUNT - 1);

    vaults_set_in(&canvas);
    styles[style](&canvas);
    doors_hang(&canvas);
    canvas_flood(&canvas);
    add_stairs(&canvas);
    doors_add_closets(&canvas);
    stock_floor(&canvas);
}
