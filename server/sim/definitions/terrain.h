/* What a cell of a floor is made of. terrains.def lists the kinds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum terrain {
#define TERRAIN(id, ...) TERRAIN_##id,
#define DISGUISED TERRAIN
#include "server/sim/definitions/terrains.def"
#undef TERRAIN
#undef DISGUISED
    TERRAIN_COUNT
};

/* A tile is a terrain with these flags. An obscured one has a material that blocks sight. */
enum { TILE_TERRAIN_MASK = 0x1F, TILE_DARK = 0x20, TILE_BLOOD = 0x40, TILE_OBSCURED = 0x80 };

_Static_assert(TERRAIN_COUNT <= TILE_TERRAIN_MASK + 1, "a tile has room for every terrain");

struct terrain_def {
    const char *id; /* As campaign files name it. */
    char symbol;    /* In the drawings of `check`. */
    bool standard;  /* Drawn maps take that symbol without a line in their legend. */
    bool walkable;
    bool opaque;
    bool bare; /* Nothing to stop a run for. */
    int code;  /* How it looks: see legend.h. */
};

extern const struct terrain_def terrain_defs[TERRAIN_COUNT];

static inline enum terrain tile_terrain(uint8_t tile)
{
    return (enum terrain)(tile & TILE_TERRAIN_MASK);
}
