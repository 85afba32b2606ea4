/* A designed level or a vault while it is being loaded: its plan, and where each part came from. */
#pragma once

#include "server/content/entities/entity.h"

struct draft {
    struct site site;    /* Of its map. */
    struct site listing; /* Of its entry in campaign.json, where its rules are. */
    struct plan plan;    /* It has no tiles where the map could not be read. */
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
bool draft_begin(struct draft *draft, struct size size);
void draft_set_terrain(struct draft *draft, struct pos pos, enum terrain terrain);
enum terrain draft_terrain(const struct draft *draft, struct pos pos);

/* A cell of the map's file, whose row is counted as its editor shows it. Cells with the same `code`
 * share their problems. */
struct site draft_cell_site(const struct draft *draft, int row, struct pos pos, const char *code);
/* For the map's `@`. */
void draft_mark_start(struct draft *draft, const struct site *site, struct pos pos);

/* Once the map and the entities are read: places them, and settles the start. */
void draft_finish(struct loader *loader, struct draft *draft);

/* Frees all but the plan, which the campaign takes. */
void draft_free(struct draft *draft);
