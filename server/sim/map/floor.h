/* One floor's map, and what is on it apart from the characters. */
#pragma once

#include "server/sim/actors/monster.h"
#include "server/sim/definitions/campaign.h"
#include "server/sim/items/item.h"
#include "server/sim/tickets/state.h"

/* Snapshots store these numbers: add new ones at the end. */
enum feature_kind {
    FEATURE_CHEST,   /* def: the item inside. on: it has been opened */
    FEATURE_VENDING, /* def: what it sells. amount: how many are left */
    FEATURE_SIGNPOST,
    FEATURE_TRIGGER, /* on: it has been stepped on */
    FEATURE_TORCH,
    FEATURE_SPIKES, /* on: they are up. time: since they last moved */
    FEATURE_TRAP,   /* def */
    FEATURE_LEVER,  /* on: it has been thrown */
    FEATURE_NPC,
    FEATURE_GATE,    /* Never shown. amount: its terrain while shut */
    FEATURE_REMAINS, /* def: a monster playing dead. time: since it fell */
    FEATURE_HELPDESK,
    FEATURE_FOLLOWER, /* Whom a ticket wants escorted. */
    FEATURE_CASE,     /* def: the item on display. amount: the keys that it takes */
    FEATURE_KIND_COUNT
};

struct feature {
    int id;
    enum feature_kind kind;
    struct pos pos;
    int def;
    int amount;
    int time;
    int choice; /* Of a case, else 0: see items/cases.h. */
    text_id name;
    text_id text;
    bool on;
    bool hidden;
    bool seen;
    bool loot; /* What it holds is dealt round. */
};

/* A player has taken from one of the cases of a choice. */
struct pick {
    int choice;
    int player;
};

/* What is on each cell, so that most questions need no search. Rebuilt on loading. */
enum {
    MARK_ACTOR = 1,
    MARK_SOLID = 2, /* A feature that blocks the way. */
    MARK_IN_SIGHT = 4,
    MARK_TRAPPED = 8,
    MARK_OBJECT = 16, /* A material that blocks the way. */
    MARK_DANGER = 32, /* A dangerous material. */
    MARK_GLOW = 64,
    MARK_MATERIAL = 128, /* Any at all. */
    MARKS_OF_LAYERS = MARK_OBJECT | MARK_DANGER | MARK_GLOW | MARK_MATERIAL,
};

/* Every client holds 127 codes for a floor, of which legend.h has the first 64. */
enum { PALETTE_MAX = 63, ACTIVE_CELLS_MAX = 4096, PATCHES_MAX = 48 };

/* A material that changes with time, or works on its neighbours. See building/patches.h. */
struct active_cell {
    struct pos pos;
    enum layer layer;
    int patch;
    int rounds;     /* Left. */
    int instigator; /* The player who is credited with what it does, or 0. */
    bool is_fresh;  /* It sits out one round, so that a walker outpaces a fire. */
    bool is_over;
};

/* One player's part in a patch's round. */
struct pace {
    int player;
    int spent;
    bool awaited;
};

struct patch {
    VEC(struct pace) paces;
};

/* How many cells have each trait that would otherwise need a search. */
struct census {
    int glowing;
    int lures;
    int charging;
    int fans;
    int sources; /* Those that spread and never run out. */
};

struct floor {
    const struct campaign *campaign;
    int number;
    const struct level_def *level;
    const struct department_def *department; /* May be null. */
    struct size size;
    struct pos start;
    struct lair_site lair;
    uint8_t *tiles;
    uint8_t *memory; /* The party's map, as the codes of legend.h. */
    uint64_t codes_seen;
    VEC(struct monster *) monsters; /* In order of id. */
    item_list items;
    VEC(struct feature) features;
    VEC(struct pick) picks;
    bool *rules_spent;    /* For each of the level's rules: it fires only once, and has. */
    VEC(int) crew;        /* Characters' ids: see crew.h. */
    int monsters_stocked; /* How many it would hold if none had been killed. 0 if it never grows. */
    int items_stocked;    /* Likewise, if none had been found. */
    int replacements;
    int spawn_time;
    struct ticket ticket;
    int noise; /* All that has been made here. */

    /* building/layers.h. Each grid holds a material's index plus one, and is null until needed. */
    uint8_t *layers[LAYER_COUNT];
    VEC(int) palette; /* The materials that it has had. The Nth has the code CODE_LIMIT + N. */
    uint64_t palette_seen;
    VEC(struct active_cell) active;
    VEC(struct patch) patches;
    bool power_is_off;
    bool circuits_are_stale;

    /* Worked out from the rest, and so never saved. */
    struct census census;
    bool sight_is_stale;
    uint8_t *marks;
    VEC(uint16_t) in_sight; /* The cells with MARK_IN_SIGHT. */
    uint8_t *compressed;    /* Null, or in place of all its grids: see compress.h. */
};

/* Takes over `tiles`. */
struct floor *floor_create(const struct campaign *campaign, int number, struct size size,
                           uint8_t *tiles);
void floor_free(struct floor *floor);

/* May be empty. */
const char *floor_name(const struct floor *floor);

/* Off the map is wall. */
static inline enum terrain floor_terrain(const struct floor *floor, struct pos pos)
{
    return size_holds(floor->size, pos) ? tile_terrain(floor->tiles[size_index(floor->size, pos)])
                                        : TERRAIN_WALL;
}

static inline bool floor_marked(const struct floor *floor, struct pos pos, unsigned marks)
{
    return size_holds(floor->size, pos) && (floor->marks[size_index(floor->size, pos)] & marks);
}

/* Somebody could stand here, if nobody does. */
static inline bool floor_is_open(const struct floor *floor, struct pos pos)
{
    return terrain_defs[floor_terrain(floor, pos)].walkable &&
           !floor_marked(floor, pos, MARK_SOLID | MARK_OBJECT);
}

static inline bool floor_is_free(const struct floor *floor, struct pos pos)
{
    return floor_is_open(floor, pos) && !floor_marked(floor, pos, MARK_ACTOR);
}

/* Whether a missile can cross the cell, if nobody stands there. */
static inline bool floor_is_clear(const struct floor *floor, struct pos pos)
{
    return !terrain_defs[floor_terrain(floor, pos)].opaque;
}

/* Whether a trap, spikes or dangerous terrain are there, known or not. */
bool floor_is_trapped(const struct floor *floor, struct pos pos);
bool floor_find_terrain(const struct floor *floor, enum terrain terrain, struct pos *pos);

/* Leaves sight as it was: see sight_set_terrain(). */
void floor_set_terrain(struct floor *floor, struct pos pos, enum terrain terrain);
void floor_occupy(struct floor *floor, struct pos pos);
void floor_vacate(struct floor *floor, struct pos pos);
void floor_move(struct floor *floor, struct actor *actor, struct pos to);

void floor_add_monster(struct floor *floor, struct monster *monster);
void floor_add_feature(struct floor *floor, struct feature feature);
/* Puts the marks of one that is already in the list on its cell. */
void floor_mark_feature(struct floor *floor, const struct feature *feature);
void floor_add_item(struct floor *floor, struct item item, struct pos pos);
void floor_sweep_dead(struct floor *floor);

/* Each returns null where there is none. */
struct monster *floor_monster_at(const struct floor *floor, struct pos pos);
struct feature *floor_solid_at(const struct floor *floor, struct pos pos);

bool feature_is_solid(const struct feature *feature);
bool feature_is_shown(const struct feature *feature);
