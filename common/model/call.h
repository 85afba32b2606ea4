/* Calls: the few things that a player can say with one key. A call is a line of chat with exactly
 * these words, so every client shows one, and a player of any client can type one. */
#pragma once

#include <stdbool.h>

enum call {
    CALL_HOLD_ON,
    CALL_GO_ON,
    CALL_COME_HERE,
    CALL_HELP,
    CALL_FALL_BACK,
    CALL_SET_UP,
    CALL_THANKS,
    CALL_SORRY,
    CALL_COUNT
};

struct call_def {
    const char *text;
    bool halts;   /* A friend who is on a chore would want to stop for it. */
    bool summons; /* A friend would want to know where it came from. */
};

extern const struct call_def call_defs[CALL_COUNT];

/* Null for any other line. */
const struct call_def *call_of(const char *text);
