/* A campaign as `check` shows it. There is a summary even of one that has errors. */
#pragma once

#include "common/base/buf.h"
#include "common/base/geom.h"
#include "server/content/bundles/report.h"

struct type_count {
    const char *type; /* Static. */
    int count;
};

/* An entry of terrain.json that a level has. */
struct terrain_count {
    char *id;
    int cells;
    char symbol; /* In this level's drawing. */
    bool is_hazard;
};

struct level_summary {
    char *name;
    bool generated;
    struct size size; /* 0 by 0 where it is generated, or its map could not be read. */
    int wall_count;
    struct pos start;
    VEC(struct type_count) entities; /* Only the types that it has. */
    VEC(struct terrain_count) terrains;
    char *drawing; /* One ASCII character for each cell, row by row. */
};

struct campaign_summary {
    char *id;
    char *title;
    VEC(struct level_summary) levels;
};

/* Loads a bundle as content_load() does, and fills the zeroed `summary` instead. */
void summary_from_bundle(struct campaign_summary *summary, const void *bundle, size_t size,
                         struct content_report *report);
/* What a character stands for in every drawing, or null. */
const char *summary_symbol_meaning(char symbol);
void summary_free(struct campaign_summary *summary);
