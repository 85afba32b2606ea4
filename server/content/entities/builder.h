/* A designed level or a vault while it is being loaded: its plan, and where each part came from. */
#pragma once

#include "server/content/entities/entity.h"

struct plan_builder {
    struct location where;   /* Of its map. */
    struct location listing; /* Of its entry in campaign.json, where its rules are. */
    struct plan plan;        /* It has no tiles where the map could not be read. */
    bool is_vault;
    bool has_start;
    bool has_player;
    bool has_lost_entities; /* A file could not be read, so a name that is missing may be in it. */
    int wall_count;         /* In the map itself. */
    VEC(struct entity) entities;
    struct name_index named;       /* To indexes in `entities`. */
    struct name_index gates;       /* The named doors and walls, likewise. */
    struct name_index skipped_ids; /* Of entities whose type is unknown. */
};

/* Gives it that much floor. False, after an error, where the size is past the limit. */
bool builder_begin(struct plan_builder *builder, struct size size);
void builder_set_terrain(struct plan_builder *builder, struct pos pos, enum terrain terrain);
enum terrain builder_terrain(const struct plan_builder *builder, struct pos pos);

/* A cell of the map's file, whose row is counted as its editor shows it. Cells with the same `code`
 * share their problems. */
struct location builder_locate_cell(const struct plan_builder *builder, int row, struct pos pos,
                                    const char *code);
/* For the map's `@`. */
void builder_mark_start(struct plan_builder *builder, const struct location *where, struct pos pos);
/* Once a map has been read. It may have added one more than the limit. */
void builder_limit_entities(struct plan_builder *builder);

/* Frees all but the plan, which the campaign takes. */
void builder_free(struct plan_builder *builder);
