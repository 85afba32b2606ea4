#include "server/sim/gen/materials.h"

#include "common/base/str.h"

/* So that a party has space to arrive in. */
enum { CLEAR_START_RADIUS = 1 };

bool materials_block(const struct material_def *def)
{
    return def->layer == LAYER_OBJECT || def->dangerous;
}

static bool sets_off(const struct material_def *source, const struct material_def *target)
{
    return (source->charges != DEF_NONE && target->conducts) ||
           (source->spreads && target->reactions[source->emits].exists);
}

/* A vault's materials are not on record, so its way in is given a wide berth. */
static bool clashes_at(const struct blueprint *blueprint, struct pos pos,
                       const struct material_def *def)
{
    if (blueprint_marked(blueprint, pos, MARK_SEALED))
        return blueprint_terrain(blueprint, pos) != TERRAIN_WALL;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        int entry = blueprint->laid[layer][blueprint_index(pos)];
        const struct material_def *other =
            entry ? &blueprint->campaign->materials.at[entry - 1] : NULL;
        if (other && (sets_off(def, other) || sets_off(other, def)))
            return true;
    }
    return false;
}

bool materials_fit(const struct blueprint *blueprint, struct pos pos, int material)
{
    const struct material_def *def = &blueprint->campaign->materials.at[material];
    if (!blueprint_is_inner(pos) || blueprint_terrain(blueprint, pos) != TERRAIN_FLOOR ||
        blueprint_marked(blueprint, pos, MARK_SEALED | MARK_DOORWAY) ||
        blueprint->laid[def->layer][blueprint_index(pos)] ||
        pos_distance(pos, blueprint->plan->start) <= CLEAR_START_RADIUS)
        return false;
    for (enum dir dir = DIR_N; dir <= DIR_NONE; dir++)
        if (clashes_at(blueprint, pos_step(pos, dir), def))
            return false;
    if (materials_block(def))
        return blueprint_can_block(blueprint, pos);
    return !blueprint_marked(blueprint, pos, MARK_TAKEN | (def->carries ? MARK_KEPT : 0));
}

bool materials_lay(struct blueprint *blueprint, struct pos pos, int material)
{
    if (!materials_fit(blueprint, pos, material))
        return false;
    const struct material_def *def = &blueprint->campaign->materials.at[material];
    blueprint->laid[def->layer][blueprint_index(pos)] = (uint8_t)(material + 1);
    *VEC_PUSH(&blueprint->plan->materials) = (struct material_placement){pos, material};
    if (materials_block(def))
        blueprint_mark(blueprint, pos, MARK_TAKEN | MARK_BLOCKED);
    else if (def->carries || def->lures || def->charges != DEF_NONE)
        blueprint_mark(blueprint, pos, MARK_TAKEN);
    return true;
}

bool materials_lie_at(const struct blueprint *blueprint, struct pos pos)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        if (blueprint->laid[layer][blueprint_index(pos)])
            return true;
    return false;
}

int materials_facing(const struct campaign *campaign, int material, enum dir dir)
{
    const struct material_def *def = &campaign->materials.at[material];
    int carries = def->carries ? (int)dir + 1 : 0;
    int blows = def->blows ? (int)dir + 1 : 0;
    for (size_t i = 0; (carries || blows) && i < campaign->materials.count; i++) {
        const struct material_def *twin = &campaign->materials.at[i];
        if (str_equal(twin->name, def->name) && twin->carries == carries && twin->blows == blows)
            return (int)i;
    }
    return material;
}

int materials_turned(const struct campaign *campaign, int material, struct turning turning)
{
    const struct material_def *def = &campaign->materials.at[material];
    int way = def->carries ? def->carries : def->blows;
    if (!way)
        return material;
    struct pos step = turning_apply(turning, (struct size){1, 1}, dir_offsets[way - 1]);
    return materials_facing(campaign, material, dir_toward((struct pos){0, 0}, step));
}
