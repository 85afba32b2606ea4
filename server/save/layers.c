/* A floor's materials in a snapshot, and the patches that give them time. */
#include "server/sim/building/layers.h"
#include "common/base/mem.h"
#include "server/save/parts.h"
#include "server/sim/time/clock.h"

static void code_patches(struct codec *codec, struct floor *floor)
{
    CODE_EACH (codec, i, &floor->patches, PATCHES_MAX) {
        struct patch *patch = &floor->patches.at[i];
        CODE_EACH (codec, k, &patch->paces, LIST_MAX) {
            codec_int(codec, &patch->paces.at[k].player, 1, ID_MAX);
            codec_int(codec, &patch->paces.at[k].spent, 0, 4 * ROUND_TIME);
            codec_bool(codec, &patch->paces.at[k].awaited);
        }
    }
    CODE_EACH (codec, i, &floor->active, LIST_MAX) {
        struct active_cell *cell = &floor->active.at[i];
        codec_pos(codec, &cell->pos, floor->size);
        cell->layer = (enum layer)codec_value(codec, (int)cell->layer, 0, LAYER_COUNT - 1);
        codec_int(codec, &cell->patch, 0, (int)floor->patches.count - 1);
        codec_int(codec, &cell->rounds, 0, MATERIAL_ROUNDS_MAX);
        codec_int(codec, &cell->instigator, 0, ID_MAX);
        codec_bool(codec, &cell->is_fresh);
        codec_bool(codec, &cell->is_over);
    }
}

static void check_grid(struct codec *codec, const struct floor *floor, enum layer layer)
{
    const uint8_t *grid = floor->layers[layer];
    const struct campaign *campaign = floor->campaign;
    for (size_t i = 0; grid && i < size_area(floor->size); i++)
        codec_require(codec, !grid[i] || (grid[i] <= campaign->materials.count &&
                                          campaign->materials.at[grid[i] - 1].layer == layer));
}

/* Each has a material that time works on, and no two are about the same one: the second would
 * outlive it. */
static void check_active_cells(struct codec *codec, const struct floor *floor)
{
    uint8_t *listed = mem_alloc(size_area(floor->size), 1); /* A bit for each layer. */
    VEC_EACH (const struct active_cell, cell, &floor->active) {
        if (cell->is_over)
            continue;
        const struct material_def *def = layers_at(floor, cell->pos, cell->layer);
        uint8_t *layers = &listed[size_index(floor->size, cell->pos)];
        codec_require(codec, def && (def->lasts || def->spreads) && !(*layers >> cell->layer & 1));
        *layers |= (uint8_t)(1U << cell->layer);
    }
    free(listed);
}

void code_layers(struct codec *codec, struct floor *floor, uint8_t *const grids[LAYER_COUNT])
{
    CODE_EACH (codec, i, &floor->palette, PALETTE_MAX)
        codec_int(codec, &floor->palette.at[i], 0, (int)floor->campaign->materials.count - 1);
    codec_u64(codec, &floor->palette_seen);
    codec_int(codec, &floor->noise, 0, HP_MAX);
    codec_bool(codec, &floor->power_is_off);
    codec_bool(codec, &floor->circuits_are_stale);
    for (enum layer layer = LAYER_GROUND; layer < LAYER_COUNT; layer++) {
        if (!codec_value(codec, grids[layer] != NULL, 0, floor->palette.count > 0))
            continue;
        if (codec_reads(codec))
            floor->layers[layer] = mem_alloc(size_area(floor->size), 1);
        codec_bytes(codec, codec_reads(codec) ? floor->layers[layer] : grids[layer],
                    size_area(floor->size));
    }
    code_patches(codec, floor);
    for (enum layer layer = LAYER_GROUND; codec_reads(codec) && layer < LAYER_COUNT; layer++)
        if (!codec->failed)
            check_grid(codec, floor, layer);
    if (codec_reads(codec) && !codec->failed)
        check_active_cells(codec, floor);
}
