#include "server/sim/defs.h"

const char *const effect_names[EFFECT_KIND_COUNT] = {
    [EFFECT_HEAL] = "heal",
    [EFFECT_CURE] = "cure",
    [EFFECT_HARM] = "harm",
    [EFFECT_POISON] = "poison",
    [EFFECT_STUN] = "stun",
    [EFFECT_CONFUSE] = "confuse",
    [EFFECT_BLIND] = "blind",
    [EFFECT_HASTE] = "haste",
    [EFFECT_SLOW] = "slow",
    [EFFECT_SHIELD] = "shield",
    [EFFECT_VIGOUR] = "vigour",
    [EFFECT_MIGHT] = "might",
    [EFFECT_GRACE] = "grace",
    [EFFECT_TELEPORT] = "teleport",
    [EFFECT_MAP] = "map",
    [EFFECT_REVEAL] = "reveal",
    [EFFECT_IDENTIFY] = "identify",
    [EFFECT_SHARPEN] = "sharpen",
    [EFFECT_REINFORCE] = "reinforce",
    [EFFECT_RECHARGE] = "recharge",
    [EFFECT_FRIGHTEN] = "frighten",
    [EFFECT_SLEEP] = "sleep",
    [EFFECT_TAUNT] = "taunt",
    [EFFECT_MARK] = "mark",
    [EFFECT_PUSH] = "push",
    [EFFECT_PULL] = "pull",
    [EFFECT_ALARM] = "alarm",
    [EFFECT_SUMMON] = "summon",
    [EFFECT_SPLIT] = "split",
    [EFFECT_STEAL_GOLD] = "stealGold",
    [EFFECT_STEAL_ITEM] = "stealItem",
};

const char *const effect_aim_names[AIM_COUNT] = {
    [AIM_TARGET] = "target",
    [AIM_SELF] = "self",
    [AIM_FOES] = "foes",
    [AIM_FRIENDS] = "friends",
};

const char *const behaviour_names[BEHAVIOUR_KIND_COUNT] = {
    [BEHAVIOUR_MELEE] = "melee",        [BEHAVIOUR_CHASE] = "chase",
    [BEHAVIOUR_WANDER] = "wander",      [BEHAVIOUR_SHOOT] = "shoot",
    [BEHAVIOUR_KEEP_AWAY] = "keepAway", [BEHAVIOUR_FLEE] = "flee",
    [BEHAVIOUR_ESCAPE] = "escape",      [BEHAVIOUR_CAST] = "cast",
    [BEHAVIOUR_MEND] = "mend",          [BEHAVIOUR_SMASH] = "smash",
    [BEHAVIOUR_SWARM] = "swarm",        [BEHAVIOUR_GNAW] = "gnaw",
    [BEHAVIOUR_FLIT] = "flit",          [BEHAVIOUR_DART] = "dart",
};

const char *const item_type_names[ITEM_TYPE_COUNT] = {
    [ITEM_WEAPON] = "weapon",   [ITEM_ARMOUR] = "armour", [ITEM_CHIP] = "chip",
    [ITEM_POTION] = "potion",   [ITEM_SCROLL] = "scroll", [ITEM_SUPPLY] = "supply",
    [ITEM_MISSILE] = "missile", [ITEM_KEY] = "key",       [ITEM_KEEPSAKE] = "keepsake",
};

const char *const perk_names[PERK_COUNT] = {
    [PERK_CLEAVE] = "cleave",   [PERK_PIERCE] = "pierce",
    [PERK_LUNGE] = "lunge",     [PERK_SNEAK] = "sneak",
    [PERK_FLANK] = "flank",     [PERK_RAGE] = "rage",
    [PERK_LEECH] = "leech",     [PERK_THORNS] = "thorns",
    [PERK_AIM] = "aim",         [PERK_REGENERATION] = "regeneration",
    [PERK_STEALTH] = "stealth", [PERK_LAMP] = "lamp",
    [PERK_SENSE] = "sense",     [PERK_ANTITOXIN] = "antitoxin",
    [PERK_STEADY] = "steady",   [PERK_GRIP] = "grip",
    [PERK_TREAD] = "tread",     [PERK_RECHARGE] = "recharge",
    [PERK_MEDIC] = "medic",
};
