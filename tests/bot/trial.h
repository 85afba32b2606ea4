/* One run played by bots in this process, straight against the rules. */
#pragma once

#include <stdio.h>

#include "server/sim/sim.h"
#include "tests/bot/brain.h"
#include "tests/bot/fights.h"

struct trial {
    const struct campaign *campaign;
    uint64_t seed;
    enum brain_style style;
    int bots;         /* Up to PARTY_MAX. */
    size_t first_kit; /* The others take the kits after it, in turn. */
    /* Above 1, the last bot acts once for so many actions of each other one, and the trial ends
     * with the first death. */
    int slowness;
    /* The bots make no set-ups on purpose, and what their kits and courses do sets nothing up
     * either: left alone, those would make dozens a run. */
    bool without_set_ups;
    int cuts;  /* The rung of Budget Cuts, or 0. */
    FILE *log; /* For each command and what came of it, or null. */
};

enum { TRIAL_OFFERS_MAX = 16, TRIAL_OFFERED_MAX = 3 };

/* Indexes into the campaign's courses. */
struct trial_offer {
    int offered[TRIAL_OFFERED_MAX];
    int offered_count;
    int taken;
};

/* The offers that a bot answered, in order. */
struct trial_training {
    struct trial_offer offers[TRIAL_OFFERS_MAX];
    int count;
};

struct trial_bot {
    bool won;
    int floor;
    int turns;
    int level;
    int xp;
    int kills;
    int building_kills;
    struct teamwork teamwork;
    struct fight_tally fights;
    struct trial_training training;
    int items; /* That came into its pack, but for missiles and gifts. Counted with `slowness`. */
    char killed_by[NAME_BYTES];
};

struct trial_result {
    bool won;
    bool stuck; /* It ended because nobody was getting any further. */
    struct trial_bot bots[PARTY_MAX];
};

/* As brain_decide(), with the world answering the brain's questions. */
bool trial_decide(const struct world *world, int64_t account, struct brain *brain,
                  const struct view *view, struct command *command);

/* The same trial always has the same result. Trials may run on several threads at once. */
struct trial_result trial_play(const struct trial *trial);
