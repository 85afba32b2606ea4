#include "server/content/levels/lair_check.h"

#include "common/base/mem.h"
#include "server/sim/gen/gen.h"
#include "server/sim/map/flood.h"

struct survey {
    const struct plan_builder *builder;
    struct size size;
    bool *is_barred; /* By cell: it takes a key, a search or harm, or nobody passes. */
    bool *is_reached;
};

static bool stands_in_the_way(enum placement_kind kind)
{
    return kind != PLACE_MONSTER && kind != PLACE_ITEM && kind != PLACE_GOLD &&
           kind != PLACE_TORCH && kind != PLACE_TRIGGER && kind != PLACE_GATE;
}

static void bar_cells(const struct campaign *campaign, const struct survey *survey)
{
    const struct plan *plan = &survey->builder->plan;
    for (size_t i = 0; i < size_area(plan->size); i++) {
        enum terrain terrain = tile_terrain(plan->tiles[i]);
        survey->is_barred[i] = !terrain_defs[terrain].walkable && terrain != TERRAIN_DOOR_CLOSED;
    }
    VEC_EACH (const struct placement, thing, &plan->placements)
        survey->is_barred[size_index(plan->size, thing->pos)] |= stands_in_the_way(thing->kind);
    VEC_EACH (const struct material_placement, laid, &plan->materials) {
        const struct material_def *def = &campaign->materials.at[laid->def];
        survey->is_barred[size_index(plan->size, laid->pos)] |=
            def->dangerous || def->code.entry.solid;
    }
    struct pos post;
    for (size_t i = 0; i < size_area(plan->size); i++)
        if (tile_terrain(plan->tiles[i]) == TERRAIN_STAIRS_NEXT &&
            gen_lair_sign_post(plan, size_pos(plan->size, i), &post))
            survey->is_barred[size_index(plan->size, post)] = true;
}

static bool is_passable(const void *context, struct pos pos)
{
    const struct survey *survey = context;
    return !survey->is_barred[size_index(survey->size, pos)];
}

static void walk_in(const struct survey *survey)
{
    struct pos start = survey->builder->plan.start;
    struct flood flood;
    flood_begin(&flood, survey->size, start, is_passable, survey);
    for (struct pos pos; is_passable(survey, start) && flood_next(&flood, &pos);)
        survey->is_reached[size_index(survey->size, pos)] = true;
    flood_end(&flood);
}

static void require_way(const struct survey *survey, struct pos pos, const char *what)
{
    if (!survey->is_reached[size_index(survey->size, pos)])
        REPORT_ERROR(&survey->builder->where,
                     "there is no way from \"@\" to the %s at x %d, y %d without a key, a search "
                     "or harm; open one",
                     what, pos.x, pos.y);
}

static void check_bosses(const struct campaign *campaign, const struct survey *survey)
{
    int count = 0;
    VEC_EACH (const struct placement, thing, &survey->builder->plan.placements) {
        if (thing->kind != PLACE_MONSTER || thing->def < 0 ||
            !campaign->monsters.at[thing->def].holds_floor)
            continue;
        count++;
        require_way(survey, thing->pos, campaign->monsters.at[thing->def].name);
    }
    if (count == 0)
        REPORT_ERROR(&survey->builder->where,
                     "a lair needs a boss; put in a monster that has \"holdsFloor\": true");
}

static void check_stairs(const struct survey *survey)
{
    const struct plan_builder *builder = survey->builder;
    int count = 0;
    struct pos last = {0};
    for (size_t i = 0; i < size_area(survey->size); i++) {
        struct pos pos = size_pos(survey->size, i);
        struct pos post;
        if (tile_terrain(builder->plan.tiles[i]) != TERRAIN_STAIRS_NEXT)
            continue;
        require_way(survey, pos, "stairs");
        if (!gen_lair_sign_post(&builder->plan, pos, &post))
            REPORT_ERROR(&builder->where,
                         "the stairs at x %d, y %d have no place for a sign; leave bare floor "
                         "beside them",
                         pos.x, pos.y);
        if (count++ == 1 && pos_distance(pos, last) < GEN_FORK_DISTANCE_MIN)
            REPORT_ERROR(&builder->where, "the two stairs are too close; put them %d cells apart",
                         GEN_FORK_DISTANCE_MIN);
        last = pos;
    }
    if (count != 2)
        REPORT_ERROR(&builder->where,
                     "a lair has two stairs onward, for a floor before a choice, not %d; draw "
                     "\">\" twice",
                     count);
}

static void check_edge(const struct plan_builder *builder)
{
    const struct plan *plan = &builder->plan;
    for (size_t i = 0; i < size_area(plan->size); i++) {
        struct pos pos = size_pos(plan->size, i);
        bool is_edge = pos.x == 0 || pos.y == 0 || pos.x == plan->size.width - 1 ||
                       pos.y == plan->size.height - 1;
        if (is_edge && !pos_equal(pos, plan->start) &&
            tile_terrain(plan->tiles[i]) != TERRAIN_WALL) {
            REPORT_ERROR(&builder->where,
                         "a lair is walled all round, but for \"@\"; put a wall at x %d, y %d",
                         pos.x, pos.y);
            return;
        }
    }
}

void lair_check(const struct campaign *campaign, const struct plan_builder *builder)
{
    struct size size = builder->plan.size;
    if (size.width > GEN_LAIR_SIDE_MAX || size.height > GEN_LAIR_SIDE_MAX) {
        REPORT_ERROR(&builder->where, "no floor has room for this; make it at most %dx%d",
                     GEN_LAIR_SIDE_MAX, GEN_LAIR_SIDE_MAX);
        return;
    }
    struct survey survey = {builder, size, mem_alloc(size_area(size), sizeof(bool)),
                            mem_alloc(size_area(size), sizeof(bool))};
    check_edge(builder);
    bar_cells(campaign, &survey);
    walk_in(&survey);
    check_bosses(campaign, &survey);
    check_stairs(&survey);
    free(survey.is_barred);
    free(survey.is_reached);
}
