/* Everything that a run is made of but its seed: levels, their rules, and the definitions that
 * they use. server/content builds and owns it. Snapshots hold indexes into it, so the same files
 * must always load in the same order. */
#pragma once

#include "server/sim/definitions/course.h"
#include "server/sim/definitions/cut.h"
#include "server/sim/definitions/defs.h"
#include "server/sim/definitions/department.h"
#include "server/sim/definitions/material.h"
#include "server/sim/definitions/terrain.h"
#include "server/sim/definitions/ticket.h"

/* An index into `campaign.texts`. Names that differ only in case share one. */
typedef int text_id;
enum { TEXT_NONE = 0 };

enum placement_kind {
    PLACE_MONSTER,  /* def, asleep */
    PLACE_ITEM,     /* def, amount: 0 is one bundle */
    PLACE_GOLD,     /* amount: 0 is rolled where `def` is DEF_ROLL */
    PLACE_CHEST,    /* def: the item inside, or DEF_NONE */
    PLACE_VENDING,  /* def: the item that it sells */
    PLACE_SIGNPOST, /* text: its message */
    PLACE_TRIGGER,  /* text: the name of what it toggles */
    PLACE_TORCH,
    PLACE_SPIKES,
    PLACE_TRAP,  /* def */
    PLACE_LEVER, /* Solid. A bump throws it, and toggles what `text` names, if anything. */
    PLACE_NPC,   /* Solid. Shown by its name; says `text` on a bump, if it has any. */
    PLACE_GATE,  /* A named door or wall. `amount` is its terrain while shut. */
    PLACE_CASE,  /* Solid. def: the item on display. amount: the keys that it takes */
    PLACE_KIND_COUNT
};

/* In place of a definition: one that suits the level's depth. */
enum { DEF_ROLL = -2 };

struct placement {
    enum placement_kind kind;
    struct pos pos; /* On the map, though perhaps in a wall or on another placement. */
    int def;
    int amount;
    int depth_bonus;       /* With DEF_ROLL: as if from so many floors on. */
    enum item_grade grade; /* Of what is rolled for a case; the least, for a machine. */
    bool asleep;
    bool in_plain_sight; /* Of a trap. */
    text_id name;        /* What rules and triggers call it. */
    text_id text;
};

struct material_placement {
    struct pos pos;
    int def;
};

/* Where a lair has been set into a floor. It has no size where there is none. */
struct lair_site {
    struct pos corner;
    struct size size;
};

/* A floor before anybody has touched it. */
struct plan {
    struct size size;
    uint8_t *tiles;
    struct pos start; /* Walkable. */
    VEC(struct placement) placements;
    VEC(struct material_placement) materials;
    struct lair_site lair;
};

/* A room that generated floors may have set in. Its `start` is its way in, on its edge. A lair
 * is one that also has a boss, and the stairs onward. */
struct vault_def {
    char *name;
    char *text; /* Of a lair: said to whoever arrives on its floor. */
    struct rarity rarity;
    index_list departments; /* Empty for one that may be anywhere. */
    struct plan plan;
};

typedef VEC(struct vault_def) vault_list;

enum rule_event { RULE_ON_ENTER, RULE_ON_STEP, RULE_ON_BUMP, RULE_ON_KILL, RULE_ON_PICK_UP };

enum rule_test {
    TEST_FLAG, /* flag */
    TEST_HAS,  /* item */
    /* The rest are surveys, of the whole party or the whole floor. */
    TEST_ANYONE_HAS, /* item, for these two */
    TEST_EVERYONE_HAS,
    TEST_EVERYONE_HERE,
    TEST_EVERYONE_WITHIN, /* number: of cells */
    TEST_PLAYERS,         /* number: at least so many */
    TEST_CLEARED,         /* monster */
};

struct rule_condition {
    enum rule_test test;
    int item;     /* Or DEF_NONE. */
    text_id flag; /* Flags belong to the run, not to a level. */
    int number;
    const char *monster; /* A definition's name, or null for all. */
    bool negated;
};

enum rule_action_kind {
    RULE_MESSAGE, /* text */
    RULE_SET,     /* text: a flag, for these three */
    RULE_CLEAR,
    RULE_TOGGLE,
    RULE_OPEN, /* text: the name of gates on this level, for these two */
    RULE_CLOSE,
    RULE_GIVE, /* index: an item, for these two */
    RULE_TAKE,
    RULE_GO, /* index: a level */
    RULE_REFUSE,
    RULE_WIN,
    RULE_ACTION_KIND_COUNT
};

struct rule_action {
    enum rule_action_kind kind;
    text_id text;
    int index;
};

typedef VEC(struct rule_action) rule_action_list;

/* Rules run in order, and each sees what those before it did. Entering fires once for a run.
 * A step fires before the move, and a bump before the bump's usual result, so either can refuse it.
 * Taking the stairs is a bump on them. A kill and a pick-up fire once the action is over. */
struct rule {
    enum rule_event event;
    /* The event must match all of these that are given. */
    bool has_pos;
    struct pos pos;
    bool has_terrain;
    enum terrain terrain;
    bool has_material;
    int material;
    text_id name;
    const char *kind; /* The name of the definition of what is killed or picked up, or null. */
    int item;         /* That of a pick-up as an index, or DEF_NONE. */

    bool once;
    VEC(struct rule_condition) conditions;
    rule_action_list actions;
    rule_action_list otherwise; /* Where it matches but a condition fails. */
};

static inline bool rule_comes_after(const struct rule *rule)
{
    return rule->event == RULE_ON_KILL || rule->event == RULE_ON_PICK_UP;
}

static inline size_t rule_count_surveys(const struct rule *rule)
{
    size_t count = 0;
    VEC_EACH (const struct rule_condition, condition, &rule->conditions)
        count += condition->test > TEST_HAS;
    return count;
}

/* A level's floor number is its index. */
struct level_def {
    text_id name;
    bool generated;
    int depth;              /* Which floor's monsters and loot DEF_ROLL draws on. */
    enum floor_style style; /* Where generated. */
    index_list departments; /* In place of a style: those that it is drawn from. */
    bool is_choice;         /* The level before has stairs to two of them. */
    bool has_boss;          /* Its stairs onward are in a lair. */
    struct plan plan;       /* Where designed. */
    VEC(struct rule) rules;
    /* Whoever arrives without this item finds one, up to so many times. Or DEF_NONE. */
    int supply_item;
    int supply_times;
};

enum { CAMPAIGN_LEVELS_MAX = 256 };

struct campaign {
    char *id;
    char *title;
    char *text;
    bool is_tutorial; /* The lobby suggests it to newcomers. */
    /* From a `player` entity. New characters get these, and no kit. */
    bool has_player_stats;
    struct stats player_stats;

    VEC(struct level_def) levels; /* At least one. */
    /* An entity with numbers of its own, a plain hunter and a keepsake each add a definition. */
    VEC(struct monster_def) monsters;
    VEC(struct item_def) items;
    VEC(struct trap_def) traps;
    VEC(struct material_def) materials;
    VEC(struct ticket_def) tickets;
    VEC(struct cut_def) cuts; /* At most CUTS_MAX, from the first rung up. */
    VEC(struct furnishing_def) furnishings;
    VEC(struct department_def) departments;
    VEC(struct kit_def) kits; /* At least one. */
    VEC(struct course_def) courses;
    vault_list vaults;
    vault_list lairs;
    VEC(char *) texts; /* The first is "". */
    struct tuning tuning;
    struct wording wording;
};
