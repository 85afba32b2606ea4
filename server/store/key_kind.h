/* What the keys of an account are, and how many it may have. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* An account has so many keys of the first three kinds together, and one of each other kind. */
enum { STORE_DEVICES_MAX = 32 };

/* The numbers are stored. */
enum store_key_kind {
    STORE_KEY_TERMINAL = 0,
    STORE_KEY_BROWSER = 1,
    STORE_KEY_SSH = 2,
    STORE_KEY_VISIT = 3, /* Of an SSH guest who has no key. Nobody holds it once they have left. */
    STORE_KEY_PASS = 4,
};

/* The device that had to make room for a new one. */
struct store_dropped_key {
    bool any;
    enum store_key_kind kind;
    int64_t used; /* Unix seconds, or 0 if it was last used before that was recorded. */
};
