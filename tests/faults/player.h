/* Someone who plays while servers are being killed. Each remembers what it has been shown, and on
 * its next visit checks that all of that is still so. */
#pragma once

#include <stdatomic.h>

#include "common/base/rng.h"
#include "common/model/score.h"
#include "tests/support/lab.h"

enum way_in { BY_TLS, BY_WEBSOCKET, BY_SSH, WAY_IN_COUNT };

enum errand {
    ERRAND_PLAY,    /* And now and then give up, and start again. */
    ERRAND_PERSIST, /* Play, and never give up. */
    ERRAND_GIVE_UP, /* End any character, and leave. */
};

struct player {
    enum way_in way_in;
    const struct lab *lab;
    char name[NAME_BYTES];
    const char *friend; /* Whose run it tries to join, or null. */
    struct rng rng;

    /* Returns when it is told to stop, the server has gone, its errand is done or it finds a fault.
     */
    void (*visit)(struct player *player, enum errand errand);
    void (*forget)(struct player *player);
    void *memory;

    atomic_bool must_stop;
    atomic_long actions;      /* Answered. */
    int returns;              /* Visits on which it has checked a character. */
    bool was_cut_off;         /* On this visit. */
    VEC(struct score) scores; /* Shown. Each has at least its player and its turns. */
    struct failure fault;     /* "" while there is none. */
};

/* These fill in `visit`, `forget` and `memory`. A bot speaks the protocol, and a guest types at the
 * real client. */
void player_become_bot(struct player *player);
void player_become_guest(struct player *player);
