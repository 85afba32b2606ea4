/* What a cell of a floor is made of. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Snapshots store these numbers: add new ones at the end. */
enum terrain {
    TERRAIN_WALL,
    TERRAIN_FLOOR,
    TERRAIN_HOLE,
    TERRAIN_DOOR_OPEN,
    TERRAIN_DOOR_CLOSED,
    TERRAIN_DOOR_LOCKED,
    TERRAIN_DOOR_HIDDEN, /* Looks like a wall until searched out. */
    TERRAIN_FAKE_WALL,   /* Looks like a wall until bumped. */
    TERRAIN_STAIRS_NEXT,
    TERRAIN_STAIRS_BACK,
    TERRAIN_MACHINE, /* Low: sight and missiles cross it. */
    TERRAIN_RUBBLE,  /* Floor, where something has dug. */
    TERRAIN_COUNT
};

/* A tile is a terrain with these flags. */
enum { TILE_TERRAIN_MASK = 0x1F, TILE_DARK = 0x20, TILE_BLOOD = 0x40 };

struct terrain_def {
    const char *id; /* As campaign files name it. */
    bool walkable;
    bool opaque;
};

extern const struct terrain_def terrain_defs[TERRAIN_COUNT];

static inline enum terrain tile_terrain(uint8_t tile)
{
    return (enum terrain)(tile & TILE_TERRAIN_MASK);
}
