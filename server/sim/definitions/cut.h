/* Budget Cuts: a ladder of handicaps that a win opens. data/cuts.json defines its rungs, and a run
 * on one of them bears all those below it too. */
#pragma once

/* Each is a number, and does nothing at 0. */
enum handicap {
    HANDICAP_KILL_NOISE,        /* In steps. */
    HANDICAP_GOLD_LOST_PERCENT, /* On reaching a new floor. */
    HANDICAP_ONE_WAY,
    HANDICAP_PACK_ROOM_LOST,
    HANDICAP_INSPECTION_TURNS, /* On a floor, between monsters that are sent for the party. */
    HANDICAP_RECHARGE_IN_FIGHTS,
    HANDICAP_DARK_EVERY_FLOORS,
    HANDICAP_REST_PERCENT, /* Of full health, past which time heals nobody. */
    HANDICAP_LEVEL_HP_LOST_PERCENT,
    HANDICAP_COUNT
};

struct cut_def {
    char *name;
    char *text;
    int handicaps[HANDICAP_COUNT]; /* Each that is not 0 takes the place of a lower rung's. */
};
