#include "server/sim/legend.h"

const struct code_def code_defs[CODE_COUNT] = {
    [CODE_UNKNOWN] = {{CODE_UNKNOWN, "unexplored", {" ", " ", "dark"}, "", false},
                      "Nobody has seen this place."},
    [CODE_FLOOR] = {{CODE_FLOOR, "floor", {"·", ".", "grey"}, "floor", false}, "Linoleum, mostly."},
    [CODE_DARK_FLOOR] = {{CODE_DARK_FLOOR, "dark floor", {"·", ".", "blue"}, "floor", false},
                         "No light reaches here, so you see it only from close by."},
    [CODE_BLOOD] = {{CODE_BLOOD, "bloodstain", {"·", ".", "red"}, "floor", false},
                    "Something happened here."},
    [CODE_WALL] = {{CODE_WALL, "wall", {"#", "#", "white"}, "wall", true}, "It looks solid."},
    [CODE_HOLE] = {{CODE_HOLE, "hole", {"░", ":", "dark"}, "hole", true},
                   "Nobody can walk here, but sight and missiles cross it."},
    [CODE_DOOR_OPEN] = {{CODE_DOOR_OPEN, "open door", {"'", "'", "brown"}, "floor", false},
                        "It stays open."},
    [CODE_DOOR_CLOSED] = {{CODE_DOOR_CLOSED, "closed door", {"+", "+", "brown"}, "door", false},
                          "Walk into it to open it. It blocks sight."},
    [CODE_DOOR_LOCKED] =
        {{CODE_DOOR_LOCKED, "locked door", {"╬", "X", "yellow"}, "lockedDoor", true},
         "Walk into it with a key, which it uses up."},
    [CODE_STAIRS_NEXT] =
        {{CODE_STAIRS_NEXT, "stairs onward", {">", ">", "yellow"}, "stairsNext", false},
         "They lead to the next floor. Each of you takes them when ready."},
    [CODE_STAIRS_BACK] =
        {{CODE_STAIRS_BACK, "stairs back", {"<", "<", "yellow"}, "stairsBack", false},
         "They lead to the floor before."},
    [CODE_MACHINE] = {{CODE_MACHINE, "machinery", {"▒", "%", "cyan"}, "hole", true},
                      "Waist high. Nobody can walk here, but sight and missiles cross it."},
    [CODE_RUBBLE] = {{CODE_RUBBLE, "rubble", {",", ",", "grey"}, "floor", false},
                     "This was a wall."},
    [CODE_GOLD] = {{CODE_GOLD, "gold", {"$", "$", "yellow"}, "item", false},
                   "It is split among friends on the floor. Vending machines take it."},
    [CODE_WEAPON] = {{CODE_WEAPON, "weapon", {")", ")", "cyan"}, "item", false}, ""},
    [CODE_ARMOUR] = {{CODE_ARMOUR, "armour", {"[", "[", "cyan"}, "item", false}, ""},
    [CODE_CHIP] = {{CODE_CHIP, "microchip", {"=", "=", "green"}, "item", false}, ""},
    [CODE_POTION] = {{CODE_POTION, "potion", {"!", "!", "pink"}, "item", false},
                     "Drink it or throw it to find out what it is."},
    [CODE_SCROLL] = {{CODE_SCROLL, "scroll", {"?", "?", "white"}, "item", false},
                     "Read it to find out what it is."},
    [CODE_SUPPLY] = {{CODE_SUPPLY, "supplies", {"¤", "*", "red"}, "item", false}, ""},
    [CODE_MISSILE] = {{CODE_MISSILE, "missile", {"/", "/", "white"}, "item", false}, ""},
    [CODE_KEY] = {{CODE_KEY, "key", {"¬", "-", "yellow"}, "item", false}, ""},
    [CODE_KEEPSAKE] = {{CODE_KEEPSAKE, "keepsake", {"\"", "\"", "purple"}, "item", false}, ""},
    [CODE_TORCH] = {{CODE_TORCH, "torch", {"¡", "i", "orange"}, "torch", false},
                    "It lights the cells around it."},
    [CODE_SPIKES] = {{CODE_SPIKES, "spikes", {"▲", "^", "red"}, "spikes", false},
                     "They rise and fall. They hurt a little when down, and a lot when up."},
    [CODE_TRAP] = {{CODE_TRAP, "trap", {"^", "^", "red"}, "trap", false}, ""},
    [CODE_CHEST] = {{CODE_CHEST, "chest", {"■", "&", "yellow"}, "chest", true},
                    "Walk into it with a key, which it uses up."},
    [CODE_OPEN_CHEST] = {{CODE_OPEN_CHEST, "open chest", {"□", "&", "dark"}, "openChest", true},
                         "It is empty."},
    [CODE_VENDING] = {{CODE_VENDING, "vending machine", {"Π", "V", "green"}, "vending", true},
                      "Walk into it to hear the price, and again to buy. It buys nothing back."},
    [CODE_SIGNPOST] = {{CODE_SIGNPOST, "signpost", {"¶", "P", "brown"}, "signpost", true},
                       "Walk into it to read it."},
    [CODE_TRIGGER] = {{CODE_TRIGGER, "pressure plate", {"_", "_", "purple"}, "trigger", false},
                      "It does something, somewhere, the first time that it is stepped on."},
    [CODE_LEVER] = {{CODE_LEVER, "lever", {"\\", "\\", "orange"}, "lever", true},
                    "Walk into it to throw it."},
    [CODE_NPC] = {{CODE_NPC, "somebody", {"Ω", "N", "green"}, "npc", true},
                  "Walk into them to talk."},
    [CODE_REMAINS] = {{CODE_REMAINS, "remains", {"%", "%", "red"}, "remains", false},
                      "It is breathing. It cannot get up while somebody stands on it."},
};

enum code code_of_tile(uint8_t tile)
{
    static const enum code by_terrain[TERRAIN_COUNT] = {
        [TERRAIN_WALL] = CODE_WALL,
        [TERRAIN_FLOOR] = CODE_FLOOR,
        [TERRAIN_HOLE] = CODE_HOLE,
        [TERRAIN_DOOR_OPEN] = CODE_DOOR_OPEN,
        [TERRAIN_DOOR_CLOSED] = CODE_DOOR_CLOSED,
        [TERRAIN_DOOR_LOCKED] = CODE_DOOR_LOCKED,
        [TERRAIN_DOOR_HIDDEN] = CODE_WALL,
        [TERRAIN_FAKE_WALL] = CODE_WALL,
        [TERRAIN_STAIRS_NEXT] = CODE_STAIRS_NEXT,
        [TERRAIN_STAIRS_BACK] = CODE_STAIRS_BACK,
        [TERRAIN_MACHINE] = CODE_MACHINE,
        [TERRAIN_RUBBLE] = CODE_RUBBLE,
    };
    enum code code = by_terrain[tile_terrain(tile)];
    if (code != CODE_FLOOR)
        return code;
    return tile & TILE_BLOOD ? CODE_BLOOD : tile & TILE_DARK ? CODE_DARK_FLOOR : CODE_FLOOR;
}

enum code code_of_item(const struct item_def *def)
{
    return def ? (enum code)(CODE_WEAPON + (int)def->type) : CODE_GOLD;
}

enum code code_of_feature(const struct feature *feature)
{
    static const enum code by_kind[FEATURE_KIND_COUNT] = {
        [FEATURE_CHEST] = CODE_CHEST,       [FEATURE_VENDING] = CODE_VENDING,
        [FEATURE_SIGNPOST] = CODE_SIGNPOST, [FEATURE_TRIGGER] = CODE_TRIGGER,
        [FEATURE_TORCH] = CODE_TORCH,       [FEATURE_SPIKES] = CODE_SPIKES,
        [FEATURE_TRAP] = CODE_TRAP,         [FEATURE_LEVER] = CODE_LEVER,
        [FEATURE_NPC] = CODE_NPC,           [FEATURE_REMAINS] = CODE_REMAINS,
    };
    return feature->kind == FEATURE_CHEST && feature->on ? CODE_OPEN_CHEST : by_kind[feature->kind];
}
