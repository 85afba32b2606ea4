#include "client/ui/input/bindings.h"

#include <string.h>

#define MOVE(dir) [ACTION_MOVE + (int)(dir)]
#define RUN(dir) [ACTION_RUN + (int)(dir)]

const struct action_def action_defs[ACTION_COUNT] = {
    MOVE(DIR_N) = {.name = "north", .keys = "k Up 8", .wasd_keys = "w Up 8"},
    MOVE(DIR_NE) = {.name = "northEast", .keys = "u PgUp 9", .wasd_keys = "e PgUp 9"},
    MOVE(DIR_E) = {.name = "east", .keys = "l Right 6", .wasd_keys = "d Right 6"},
    MOVE(DIR_SE) = {.name = "southEast", .keys = "n PgDn 3", .wasd_keys = "c PgDn 3"},
    MOVE(DIR_S) = {.name = "south", .keys = "j Down 2", .wasd_keys = "s Down 2"},
    MOVE(DIR_SW) = {.name = "southWest", .keys = "b End 1", .wasd_keys = "z End 1"},
    MOVE(DIR_W) = {.name = "west", .keys = "h Left 4", .wasd_keys = "a Left 4"},
    MOVE(DIR_NW) = {.name = "northWest", .keys = "y Home 7", .wasd_keys = "q Home 7"},
    RUN(DIR_N) = {.name = "runNorth", .keys = "K Shift-Up", .wasd_keys = "W Shift-Up"},
    RUN(DIR_NE) = {.name = "runNorthEast", .keys = "U Shift-PgUp", .wasd_keys = "Shift-PgUp"},
    RUN(DIR_E) = {.name = "runEast", .keys = "L Shift-Right", .wasd_keys = "D Shift-Right"},
    RUN(DIR_SE) = {.name = "runSouthEast", .keys = "N Shift-PgDn", .wasd_keys = "Shift-PgDn"},
    RUN(DIR_S) = {.name = "runSouth", .keys = "J Shift-Down", .wasd_keys = "S Shift-Down"},
    RUN(DIR_SW) = {.name = "runSouthWest", .keys = "B Shift-End", .wasd_keys = "Shift-End"},
    RUN(DIR_W) = {.name = "runWest", .keys = "H Shift-Left", .wasd_keys = "A Shift-Left"},
    RUN(DIR_NW) = {.name = "runNorthWest", .keys = "Y Shift-Home", .wasd_keys = "Shift-Home"},

    [ACTION_WAIT] = {"wait", "wait a turn", .keys = ". 5 Centre", .heading = "Act"},
    [ACTION_SEARCH] = {"search", "search nearby", .keys = "s", .wasd_keys = "k"},
    [ACTION_REST] = {"rest", "rest until healed", .keys = "z", .wasd_keys = "n"},
    [ACTION_EXPLORE] = {"explore", "explore", .keys = "o 0"},
    [ACTION_FIGHT] = {"fight", "fight the nearest", .keys = "Tab"},
    [ACTION_STAIRS_NEXT] = {"stairs", "stairs onward", .keys = ">"},
    [ACTION_STAIRS_BACK] = {"stairsBack", "stairs back", .keys = "<"},
    [ACTION_SHOOT] = {"shoot", "aim and shoot", .keys = "f"},
    [ACTION_ABILITY] = {"ability", "your kit's ability", .keys = "a", .wasd_keys = "r"},
    [ACTION_HEAL] = {"heal", "use a healing item", .keys = "r", .wasd_keys = "h"},
    [ACTION_FOLLOW] = {"follow", "follow a friend", .keys = "F"},
    [ACTION_SHOVE] = {"shove", "shove a monster", .keys = "S", .wasd_keys = "b"},

    [ACTION_PACK] = {"pack", "your pack", .keys = "i", .heading = "Things and friends"},
    [ACTION_USE] = {"use", "use", .keys = "e", .wasd_keys = "u"},
    [ACTION_EQUIP] = {"equip", "equip or take off", .keys = "w", .wasd_keys = "y"},
    [ACTION_THROW] = {"throw", "throw", .keys = "v"},
    [ACTION_GIVE] = {"give", "give to a friend", .keys = "g"},
    [ACTION_DROP] = {"drop", "drop", .keys = "d", .wasd_keys = "l"},
    [ACTION_CLOSE] = {"close", "close a door", .keys = "C", .wasd_keys = "j"},

    [ACTION_TALK] = {"talk", "talk", .keys = "t"},
    [ACTION_PARTY] = {"party", "go to, follow, admit", .keys = "p"},
    [ACTION_POINT] = {"point", "point at a cell", .keys = "!"},
    [ACTION_LOOK] = {"look", "look, and travel", .keys = "x", .heading = "Screens"},
    [ACTION_CHARACTER] = {"character", "your character", .keys = "c", .wasd_keys = "C"},
    [ACTION_COURSES] = {"courses", "your courses", .keys = "+"},
    [ACTION_MAP] = {"map", "the whole floor", .keys = "m"},
    [ACTION_MESSAGES] = {"messages", "earlier messages", .keys = "M Ctrl-P"},
    [ACTION_MENU] = {"menu", "menu, leave, give up", .keys = "q =", .wasd_keys = "="},
    [ACTION_HELP] = {"help", "this help", .keys = "? F1"},
    [ACTION_CONFIRM] = {"confirm", "choose", .keys = "Enter Space"},
    [ACTION_BACK] = {"back", "back, or stop", .keys = "Esc"},
    [ACTION_QUIT] = {"quit", "quit; nothing is lost", .keys = "Q"},
    [ACTION_REDRAW] = {"redraw", "redraw", .keys = "Ctrl-L"},

    [ACTION_CALLS] = {"calls", "all the calls", .keys = "T", .heading = "Call out"},
    [ACTION_HOLD_ON] = {"holdOn", "hold on", .keys = "Z"},
    [ACTION_GO_ON] = {"goOn", "go on", .keys = "G"},
    [ACTION_COME_HERE] = {"comeHere", "come here", .keys = "X"},
    [ACTION_CALL_HELP] = {"callHelp", "help!", .keys = "R"},

    [ACTION_NEW_RUN] = {"newRun", "a new run", "n", NULL, PLACE_LOBBY, "In the lobby"},
    [ACTION_JOIN] = {"join", "join by name", .keys = "f", .place = PLACE_LOBBY},
    [ACTION_DAILY] = {"daily", "the daily tower", .keys = "D", .place = PLACE_LOBBY},
    [ACTION_WATCH] = {"watch", "watch a player", "w", "v", .place = PLACE_LOBBY},
    [ACTION_SCORES] = {"scores", "the leaderboards", "s", "b", .place = PLACE_LOBBY},
    [ACTION_PASS] = {"pass", "your pass", .keys = "P", .place = PLACE_LOBBY},
    [ACTION_LEAGUE] = {"league", "in or out of the league", .keys = "O", .place = PLACE_LOBBY},
    [ACTION_ABANDON] = {"abandon", "abandon a saved run", .keys = "x", .place = PLACE_LOBBY},

    [ACTION_REPLAY] = {"replay", "replay this run", "r", NULL, PLACE_LEADERBOARD,
                       "At a leaderboard"},
    [ACTION_NEXT_BOARD] = {"nextBoard", "next board", .keys = "]", .place = PLACE_LEADERBOARD},
    [ACTION_PREVIOUS_BOARD] = {"previousBoard", "previous board", "[", .place = PLACE_LEADERBOARD},
    [ACTION_NEXT_PAGE] = {"nextPage", "next page", .keys = "PgDn >", .place = PLACE_LEADERBOARD},
    [ACTION_PREVIOUS_PAGE] = {"previousPage", "previous page", "PgUp <",
                              .place = PLACE_LEADERBOARD},
    [ACTION_EARLIER] = {"earlier", "earlier day or season", "-", .place = PLACE_LEADERBOARD},
    [ACTION_LATER] = {"later", "later day or season", .keys = "+", .place = PLACE_LEADERBOARD},
    [ACTION_NEXT_CAMPAIGN] = {"nextCampaign", "next campaign", "C", .place = PLACE_LEADERBOARD},
    [ACTION_FILTER] = {"filter", "filter", .keys = "/", .place = PLACE_LEADERBOARD},
    [ACTION_LOBBY] = {"lobby", "to the lobby", .keys = "q", .place = PLACE_LEADERBOARD},

    [ACTION_FASTER] = {"faster", "faster", "+ = Up", NULL, PLACE_REPLAY, "In a replay"},
    [ACTION_SLOWER] = {"slower", "slower", .keys = "- Down", .place = PLACE_REPLAY},
    [ACTION_JUMP] = {"jump", "jump to a floor", .keys = "f", .place = PLACE_REPLAY},
};

void bindings_preset(struct bindings *bindings, enum preset preset)
{
    *bindings = (struct bindings){0};
    for (enum action action = 0; action < ACTION_NONE; action++) {
        const struct action_def *def = &action_defs[action];
        const char *keys = preset == PRESET_WASD && def->wasd_keys ? def->wasd_keys : def->keys;
        while (*keys) {
            struct key_label name = {{0}};
            size_t size = strcspn(keys, " ");
            memcpy(name.text, keys, size);
            bindings_add(bindings, action, key_named(name.text));
            keys += size + (keys[size] == ' ');
        }
    }
}

static void remove_key(int *keys, int code)
{
    int kept = 0;
    for (int i = 0; i < BINDING_KEYS_MAX; i++) {
        int key = keys[i];
        keys[i] = CODE_NONE;
        if (key != code)
            keys[kept++] = key;
    }
}

bool bindings_add(struct bindings *bindings, enum action action, int code)
{
    for (enum action other = 0; other < ACTION_NONE; other++) {
        if (action_defs[other].place == action_defs[action].place)
            remove_key(bindings->keys[other], code);
    }
    for (int i = 0; i < BINDING_KEYS_MAX; i++) {
        if (bindings->keys[action][i] == CODE_NONE) {
            bindings->keys[action][i] = code;
            return true;
        }
    }
    return false;
}

void bindings_clear(struct bindings *bindings, enum action action)
{
    memset(bindings->keys[action], 0, sizeof bindings->keys[action]);
}

static enum action find_in(const struct bindings *bindings, enum place place, int code)
{
    for (enum action action = 0; action < ACTION_NONE; action++) {
        const int *keys = bindings->keys[action];
        for (int i = 0; i < BINDING_KEYS_MAX && keys[i] != CODE_NONE; i++) {
            if (keys[i] == code && action_defs[action].place == place)
                return action;
        }
    }
    return ACTION_NONE;
}

enum action bindings_find(const struct bindings *bindings, enum place place, int code)
{
    if (code >= CODE_ACTION && code < action_code(ACTION_NONE))
        return (enum action)(code - CODE_ACTION);
    enum action action = find_in(bindings, place, code);
    return action != ACTION_NONE ? action : find_in(bindings, PLACE_GAME, code);
}

struct key_label bindings_key_label(const struct bindings *bindings, enum action action)
{
    return key_label(bindings->keys[action][0]);
}
