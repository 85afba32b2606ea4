/* How cells look to players: the codes of a view's cells, and of the party's memory. A code says
 * no more than the eye could tell, so a hidden door has a wall's. */
#pragma once

#include "server/sim/map/floor.h"

/* Snapshots store these numbers. */
enum code {
#define TERRAIN(id, code, ...) CODE_##id = (code),
#define DISGUISED(...)
#define ITEM_TYPE(id, name, code, look) CODE_##id = (code),
#include "server/sim/definitions/item_types.def"
#include "server/sim/definitions/terrains.def"
#undef TERRAIN
#undef DISGUISED
#undef ITEM_TYPE
    CODE_UNKNOWN = CELL_UNKNOWN,
    CODE_DARK_FLOOR = 2,
    CODE_BLOOD = 3,
    CODE_GOLD = 13,
    CODE_TORCH = 23,
    CODE_SPIKES = 24,
    CODE_TRAP = 25,
    CODE_CHEST = 26,
    CODE_OPEN_CHEST = 27,
    CODE_VENDING = 28,
    CODE_SIGNPOST = 29,
    CODE_TRIGGER = 30,
    CODE_LEVER = 31,
    CODE_NPC = 32,
    CODE_REMAINS = 33,
    CODE_HELPDESK = 40,
    CODE_FOLLOWER = 41,
    CODE_CASE = 47,
    CODE_LIMIT = 64, /* A floor has a bit for each code that has been seen on it. */
};

extern const struct code_def code_defs[CODE_LIMIT];

/* Codes from CODE_LIMIT on are the floor's own, for its materials. Null for a number that is none.
 */
const struct code_def *code_def_on(const struct floor *floor, unsigned code);

/* What the party's map shows there, for path finding. It leaves out the department's decor, which
 * changes only names and looks. */
static inline const struct code_def *code_def_known(const struct floor *floor, struct pos pos)
{
    unsigned code = floor->memory[size_index(floor->size, pos)];
    return code < CODE_LIMIT
               ? &code_defs[code]
               : &floor->campaign->materials.at[floor->palette.at[code - CODE_LIMIT]].code;
}

/* What the party's map calls it. */
const char *code_name_known(const struct floor *floor, struct pos pos);

/* By a tile's terrain, darkness and blood. */
extern const uint8_t tile_codes[TILE_OBSCURED];

static inline enum code code_of_tile(unsigned tile)
{
    return (enum code)tile_codes[tile & ~(unsigned)TILE_OBSCURED];
}

/* For code_of_cell(), which passes the code of what is underneath. */
unsigned code_of_layers(const struct floor *floor, size_t index, bool lasting, enum code under);

/* Of the top layer. With `lasting`, of what the party should remember there. */
static inline unsigned code_of_cell(const struct floor *floor, size_t index, bool lasting)
{
    enum code code = code_of_tile(floor->tiles[index] | (floor->power_is_off ? TILE_DARK : 0U));
    return floor->marks[index] & MARK_MATERIAL ? code_of_layers(floor, index, lasting, code) : code;
}

enum code code_of_item(const struct item_def *def);
enum code code_of_feature(const struct feature *feature);
