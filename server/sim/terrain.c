#include "server/sim/terrain.h"

const struct terrain_def terrain_defs[TERRAIN_COUNT] = {
    [TERRAIN_WALL] = {.id = "wall", .opaque = true},
    [TERRAIN_FLOOR] = {.id = "floor", .walkable = true},
    [TERRAIN_HOLE] = {.id = "hole"},
    [TERRAIN_DOOR_OPEN] = {.id = "openDoor", .walkable = true},
    [TERRAIN_DOOR_CLOSED] = {.id = "door", .opaque = true},
    [TERRAIN_DOOR_LOCKED] = {.id = "lockedDoor", .opaque = true},
    [TERRAIN_DOOR_HIDDEN] = {.id = "hiddenDoor", .opaque = true},
    [TERRAIN_FAKE_WALL] = {.id = "fakeWall", .opaque = true},
    [TERRAIN_STAIRS_NEXT] = {.id = "stairs", .walkable = true},
    [TERRAIN_STAIRS_BACK] = {.id = "stairsBack", .walkable = true},
    [TERRAIN_MACHINE] = {.id = "machine"},
    [TERRAIN_RUBBLE] = {.id = "rubble", .walkable = true},
};
