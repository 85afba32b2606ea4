/* The parts of a snapshot. To add a field, raise SNAPSHOT_VERSION and code the field only where
 * `codec->version` is at least that: older snapshots then load with it zeroed. */
#pragma once

#include "server/save/codec.h"
#include "server/sim/world/world.h"

enum { SNAPSHOT_VERSION = 2, ID_MAX = 1 << 30, LIST_MAX = 1 << 20 };
#define TICK_MAX ((int64_t)1 << 60)

/* Codes a list's length, and loops over its elements, adding each one first when reading. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is declared. */
#define CODE_EACH(codec, index, vec, most)                                                         \
    for (size_t index = 0, index##_count = codec_length((codec), (vec)->count, (most));            \
         index < index##_count && !(codec)->failed && (!codec_reads(codec) || VEC_PUSH(vec));      \
         index++)
/* NOLINTEND(bugprone-macro-parentheses) */

void code_actor(struct codec *codec, struct actor *actor, struct size within);
void code_items(struct codec *codec, const struct campaign *campaign, item_list *items);
/* `grids` are the floor's own, or a copy of them where it is compressed. */
void code_layers(struct codec *codec, struct floor *floor, uint8_t *const grids[LAYER_COUNT]);

/* When reading, each of these makes what it returns. A character's floor must be loaded by then. */
struct floor *code_floor(struct codec *codec, const struct world *world, int number);
struct character *code_character(struct codec *codec, const struct world *world,
                                 struct character *who);
