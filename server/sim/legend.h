/* How cells look to players: the codes of a view's cells, and of the party's memory. A code says
 * no more than the eye could tell, so a hidden door has a wall's. */
#pragma once

#include "server/sim/floor.h"

/* Snapshots store these numbers: add new ones at the end. There is room for 64. */
enum code {
    CODE_UNKNOWN = CELL_UNKNOWN,
    CODE_FLOOR,
    CODE_DARK_FLOOR,
    CODE_BLOOD,
    CODE_WALL,
    CODE_HOLE,
    CODE_DOOR_OPEN,
    CODE_DOOR_CLOSED,
    CODE_DOOR_LOCKED,
    CODE_STAIRS_NEXT,
    CODE_STAIRS_BACK,
    CODE_MACHINE,
    CODE_RUBBLE,
    CODE_GOLD,
    CODE_WEAPON, /* These nine are in the order of enum item_type. */
    CODE_ARMOUR,
    CODE_CHIP,
    CODE_POTION,
    CODE_SCROLL,
    CODE_SUPPLY,
    CODE_MISSILE,
    CODE_KEY,
    CODE_KEEPSAKE,
    CODE_TORCH,
    CODE_SPIKES,
    CODE_TRAP,
    CODE_CHEST,
    CODE_OPEN_CHEST,
    CODE_VENDING,
    CODE_SIGNPOST,
    CODE_TRIGGER,
    CODE_LEVER,
    CODE_NPC,
    CODE_REMAINS,
    CODE_COUNT
};

struct code_def {
    struct legend_entry entry;
    const char *text;
};

extern const struct code_def code_defs[CODE_COUNT];

enum code code_of_tile(uint8_t tile);
enum code code_of_item(const struct item_def *def);
enum code code_of_feature(const struct feature *feature);
