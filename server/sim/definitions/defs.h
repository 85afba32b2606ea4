/* Monsters, items, traps and kits, as data/ defines them. Data names mechanics, and the tables of
 * names here are that vocabulary. server/content builds and owns these; the rules only read them.
 * No string is null. A field's JSON key is its name in camelCase. */
#pragma once

#include <stdbool.h>

#include "common/base/vec.h"
#include "common/model/view.h"
#include "server/sim/definitions/hook.h"

/* Definitions refer to each other by index. */
enum { DEF_NONE = -1 };

/* No number in a definition passes this, so that the rules' sums fit an int. */
enum { DEF_NUMBER_MAX = 1000000 };
enum { SPEED_MIN = 1, SPEED_MAX = 1000 };

struct stats {
    int hp;
    int min_attack;
    int max_attack;
    int defence;
    int agility;
};

/* Where and how often generated floors have something. A weight of 0 means never. */
struct rarity {
    int min_floor;
    int max_floor;
    int weight;
};

static inline bool rarity_suits(const struct rarity *rarity, int depth)
{
    return rarity->weight > 0 && depth >= rarity->min_floor && depth <= rarity->max_floor;
}

enum effect_kind {
#define EFFECT(id, ...) EFFECT_##id,
#define STATUS(id, ...) EFFECT_MAKE_##id,
#include "server/sim/definitions/effects.def"
#include "server/sim/definitions/statuses.def"
#undef EFFECT
#undef STATUS
    EFFECT_KIND_COUNT
};

/* Whom an effect may reach, which is what keeps the clock's promises. */
enum effect_nature {
    NATURE_KIND,      /* Anyone. */
    NATURE_HOSTILE,   /* Foes, and whoever brings it on themselves. */
    NATURE_HARMFUL,   /* Hostile, and subject to the stand-off. */
    NATURE_OF_PLAYER, /* It means nothing to a monster. */
    NATURE_OF_PLACE,  /* It happens once, at the centre. */
};

/* Whom an effect reaches: the one who was hit or who used the thing; its source; or the source's
 * foes or friends (the source included) within `radius` of that one; or those foes but for that
 * one, or the nearest `count` of them. */
enum effect_aim { AIM_TARGET, AIM_SELF, AIM_FOES, AIM_FRIENDS, AIM_OTHERS, AIM_NEAREST, AIM_COUNT };

enum { EFFECTS_MAX = 16 }; /* In a list. */

struct effect {
    enum effect_kind kind; /* JSON: "do". */
    enum effect_aim aim;   /* Default: "target". */
    int amount;
    int per_level; /* Added to `amount` for each of a player's levels, or a trap's floor. */
    int radius;
    int chance;   /* Percent. Default: 100. */
    int monster;  /* JSON: a name. Default: DEF_NONE. */
    int material; /* JSON: "terrain", an id. Default: DEF_NONE. */
    int into;     /* Likewise, for what `replace` makes of that. */
    int item;     /* JSON: a name. For `grant`. */
    int count;    /* Default: 1. */
};

enum behaviour_kind {
    BEHAVIOUR_MELEE,
    BEHAVIOUR_CHASE,
    BEHAVIOUR_WANDER,
    BEHAVIOUR_SHOOT,
    BEHAVIOUR_KEEP_AWAY,
    BEHAVIOUR_FLEE,
    BEHAVIOUR_ESCAPE,
    BEHAVIOUR_CAST,
    BEHAVIOUR_MEND,
    BEHAVIOUR_SMASH,
    BEHAVIOUR_SWARM,
    BEHAVIOUR_GNAW,
    BEHAVIOUR_FLIT,
    BEHAVIOUR_DART,
    BEHAVIOUR_ROLL,
    BEHAVIOUR_QUENCH,
    BEHAVIOUR_FETCH,
    BEHAVIOUR_KIND_COUNT
};

enum { BEHAVIOURS_MAX = 12, PHASES_MAX = 8 };

/* Which cells a telegraphed blow marks. A charge is a line that the monster then runs down. */
enum blow_shape { SHAPE_DIAMOND, SHAPE_LINE, SHAPE_CHARGE, SHAPE_TERRAIN, SHAPE_COUNT };

struct behaviour {
    enum behaviour_kind kind; /* JSON: "do". */
    int weight;               /* Scales its score, in percent. Default: 100. */
    int range;                /* Default: 1. */
    int radius;
    int power; /* Percent of the monster's attack. Default: 100. */
    int cooldown;
    int above; /* It applies while health, in percent, is above this... */
    int below; /* ...and at most this. Default: 100. */
    char *verb;
    effect_list effects;

    /* Of a telegraphed blow. */
    enum blow_shape shape;
    int material;         /* JSON: "terrain". What SHAPE_TERRAIN marks. Default: DEF_NONE. */
    int leaves;           /* A material, put on the marked cells. Default: DEF_NONE. */
    effect_list on_crash; /* On the monster, when its charge ends against something. */
};

/* See actors/ward.h. It names a material or a monster, and the other is DEF_NONE. */
struct ward {
    int material; /* JSON: "terrain". */
    int monster;
    int percent; /* For each of them. 0 where there is no ward. */
    int radius;
};

/* What a monster does once, when its health in percent has fallen to `below`. */
struct phase {
    int below;
    char *text;
    effect_list effects;
};

typedef VEC(struct phase) phase_list;

/* What can happen to a material, or be given off by one: see material.h. */
enum stimulus {
    STIMULUS_NONE,
    STIMULUS_BURNED,
    STIMULUS_SOAKED,
    STIMULUS_SHOCKED,
    STIMULUS_TRODDEN,
    STIMULUS_STRUCK,
    STIMULUS_LEFT_ALONE, /* Its time is up. */
    STIMULUS_REWIRED,
    STIMULUS_MIXED,
    STIMULUS_COUNT
};

/* JSON has `stats`, `rarity` and `look` flat, in every definition. Without `behaviours`, a monster
 * is a plain hunter: melee, chase, wander. */
struct monster_def {
    char *name;
    char *text;
    struct appearance look;
    struct stats stats;
    struct rarity rarity;
    int speed; /* Default: 100. */
    int xp;
    int group;                   /* How many appear together. Default: 1. */
    int regeneration;            /* Health a round. */
    int rises;                   /* It plays dead once, for so many rounds. */
    bool boss;                   /* Its death wins the run. It cannot be frightened or moved. */
    bool small;                  /* Water slows it. */
    bool heavy;                  /* It cannot be shoved. */
    bool flies;                  /* Over the ground, what lies on it, and traps. Not over fire. */
    bool machine;                /* No lure draws it. */
    bool needs_power;            /* It does nothing while the floor has none. */
    int at_home_in;              /* A material that does nothing to it, or DEF_NONE. */
    bool immune[STIMULUS_COUNT]; /* JSON: "fireproof" and "insulated". */
    char *verb;                  /* In the plain form: "bite", "gnaw at". Default: "hit". */
    VEC(struct behaviour) behaviours; /* At most BEHAVIOURS_MAX. */
    effect_list on_hit;
    effect_list on_hurt;
    effect_list on_death;
    effect_list on_step; /* On the cell that it leaves. */

    bool holds_floor; /* A boss whose death opens the stairs onward, and wins nothing. */
    /* What each floor beyond its `min_floor` adds: to health and XP, and to attack and defence. */
    int hp_per_floor_percent;
    int attack_per_floor_percent;
    struct ward ward;
    phase_list phases;
    int regroups; /* The percentage of its health that it regains each round with no quarry. */
    effect_list on_regroup;
};

enum item_type {
#define ITEM_TYPE(id, ...) ITEM_##id,
#include "server/sim/definitions/item_types.def"
#undef ITEM_TYPE
    ITEM_TYPE_COUNT
};
enum { SLOT_COUNT = ITEM_CHIP + 1 };

/* Where an item turns up. Only a common one lies about. */
enum item_grade { GRADE_COMMON, GRADE_SPECIAL, GRADE_PROTOTYPE, GRADE_COUNT };

enum perk {
#define PERK(id, ...) PERK_##id,
#include "server/sim/definitions/perks.def"
#undef PERK
    PERK_COUNT
};

/* A row of perks.def. */
struct perk_def {
    const char *name;
    const char *before;
    const char *after;
    const char *drawback;
};

struct item_def {
    char *name;
    char *text;
    enum item_type type;
    enum item_grade grade;
    char *drawback;         /* A prototype's, in words. */
    struct appearance look; /* Empty parts are those of its type. */
    struct rarity rarity;
    struct stats stats; /* What gear adds, which may be negative; or a missile's attack. */
    int tier;
    int price;             /* In vending machines, which sell nothing at 0. */
    int bundle;            /* How many are found together. Default: 1. */
    int ammo;              /* JSON: a name. What a weapon shoots. Default: DEF_NONE. */
    char *verb;            /* Default: "hit". */
    int perks[PERK_COUNT]; /* JSON: an object, by name. */
    effect_list effects;   /* When used; for a weapon or a missile, when it hits. */
    effect_list on_break;  /* Besides, where a thrown potion lands. */
    hook_list hooks;       /* While equipped. */
};

struct trap_def {
    char *name;
    char *text;
    char *verb;
    struct appearance look;
    struct rarity rarity;
    effect_list effects;
};

struct kit_def {
    char *id; /* Shorter than WORD_BYTES, like `ability`. */
    char *name;
    char *text;
    struct stats stats;
    VEC(int) items; /* JSON: names. Each gives one bundle. */
    char *ability;
    char *ability_text;
    int cooldown;
    int range;     /* Not 0 where the ability is aimed at a monster. */
    bool overhead; /* It is aimed at any cell, and passes over monsters. */
    effect_list effects;
    int perks[PERK_COUNT];
    hook_list hooks;
};

/* The numbers of data/tuning.json. Each is at least 1. */
struct tuning {
    int level_xp; /* Level N + 1 takes this times N squared. */
    int hp_per_level;
    int attack_per_level;  /* In tenths. */
    int defence_per_level; /* In tenths. */
    int first_course_level;
    int levels_per_course;
    int regeneration_turns; /* From nothing to full health. */
    int pack_room;
    int revival_cost_percent;
    int monsters_per_floor;
    int items_per_floor;
    int gold_piles_per_floor;
    int traps_per_floor;
    int vending_percent;
    int cases_percent;
    int keys_per_case;
    int ticket_prototype_percent;
    int replacements_per_floor;
    int timed_spawn_turns;
    int monsters_per_friend_percent;
    int monster_hp_per_friend_percent;
    int boss_hp_per_friend_percent;
    int xp_per_friend_percent;
    int items_per_friend_percent;
    int spikes_up_damage;
    int spikes_down_damage;
    int spikes_turns;
    int pay_off_percent; /* Of a blow that cashes in a set-up. At 100 there are no set-ups. */
};

/* The words of data/words.json. */
struct wording {
    char *spikes_up_verb;
    char *spikes_down_verb;
    char *unarmed_verb;
    VEC(char *) potion_names; /* What unknown ones are called. At least one of each. */
    VEC(char *) scroll_names;
};

/* Whether its description names an amount, so that it does next to nothing without one. */
bool effect_needs_amount(enum effect_kind kind);
bool effect_is_harmful(enum effect_kind kind);
bool effect_is_of_place(enum effect_kind kind);

extern const char *const effect_names[EFFECT_KIND_COUNT];
extern const char *const effect_aim_names[AIM_COUNT];
extern const char *const behaviour_names[BEHAVIOUR_KIND_COUNT];
extern const char *const blow_shape_names[SHAPE_COUNT];
extern const char *const item_type_names[ITEM_TYPE_COUNT];
extern const char *const item_grade_names[GRADE_COUNT];
extern const struct perk_def perk_defs[PERK_COUNT];
