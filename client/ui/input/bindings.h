/* What each key does. One table gives the defaults, the names in the settings file and the help. */
#pragma once

#include "client/ui/input/key.h"

enum action {
    /* Two sets of eight, each in the order of `enum dir`. */
    ACTION_MOVE,
    ACTION_RUN = ACTION_MOVE + DIR_COUNT,

    ACTION_WAIT = ACTION_RUN + DIR_COUNT,
    ACTION_SEARCH,
    ACTION_REST,
    ACTION_EXPLORE,
    ACTION_FIGHT,
    ACTION_STAIRS_NEXT,
    ACTION_STAIRS_BACK,
    ACTION_SHOOT,
    ACTION_ABILITY,
    ACTION_HEAL,
    ACTION_FOLLOW,
    ACTION_SHOVE,

    ACTION_PACK,
    ACTION_USE,
    ACTION_EQUIP,
    ACTION_THROW,
    ACTION_GIVE,
    ACTION_DROP,
    ACTION_CLOSE,

    ACTION_TALK,
    ACTION_PARTY,
    ACTION_POINT,
    ACTION_LOOK,
    ACTION_CHARACTER,
    ACTION_COURSES,
    ACTION_MAP,
    ACTION_MESSAGES,
    ACTION_MENU,
    ACTION_HELP,
    ACTION_CONFIRM,
    ACTION_BACK,
    ACTION_QUIT,
    ACTION_REDRAW,

    ACTION_CALLS,
    ACTION_HOLD_ON,
    ACTION_GO_ON,
    ACTION_COME_HERE,
    ACTION_CALL_HELP,

    ACTION_NEW_RUN,
    ACTION_JOIN,
    ACTION_DAILY,
    ACTION_WATCH,
    ACTION_SCORES,
    ACTION_PASS,
    ACTION_LEAGUE,
    ACTION_ABANDON,

    ACTION_REPLAY,
    ACTION_NEXT_BOARD,
    ACTION_PREVIOUS_BOARD,
    ACTION_NEXT_PAGE,
    ACTION_PREVIOUS_PAGE,
    ACTION_EARLIER,
    ACTION_LATER,
    ACTION_NEXT_CAMPAIGN,
    ACTION_FILTER,
    ACTION_LOBBY,

    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_JUMP,

    ACTION_NONE
};

enum { ACTION_COUNT = ACTION_NONE };

/* The game's keys work everywhere, unless a place has its own use for one. */
enum place { PLACE_GAME, PLACE_LOBBY, PLACE_LEADERBOARD, PLACE_REPLAY };

enum preset { PRESET_STANDARD, PRESET_WASD };

struct action_def {
    const char *name;
    const char *help;
    const char *keys;      /* Their names, with spaces between. */
    const char *wasd_keys; /* Where that preset differs. */
    enum place place;
    const char *heading; /* In the help, above this action. */
};

extern const struct action_def action_defs[ACTION_COUNT];

enum { BINDING_KEYS_MAX = 6 };

struct bindings {
    int keys[ACTION_COUNT][BINDING_KEYS_MAX]; /* CODE_NONE after the last. */
};

void bindings_preset(struct bindings *bindings, enum preset preset);
/* Takes the key from whatever else it did in that place. False where the action has no room. */
bool bindings_add(struct bindings *bindings, enum action action, int code);
void bindings_clear(struct bindings *bindings, enum action action);

enum action bindings_find(const struct bindings *bindings, enum place place, int code);
/* The name of the action's first key; empty if it has none. */
struct key_label bindings_key_label(const struct bindings *bindings, enum action action);

/* A code that means the action in any place, and with any bindings. */
static inline int action_code(enum action action)
{
    return CODE_ACTION + (int)action;
}

/* The direction of a move or a run, else DIR_NONE. */
static inline enum dir action_dir(enum action action)
{
    return action < ACTION_WAIT ? (enum dir)(action % DIR_COUNT) : DIR_NONE;
}
