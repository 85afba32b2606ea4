/* Passing states of an actor, such as poisoned or hasted. statuses.def lists them. What a status
 * does to an actor's numbers is in its row; what it does beyond that is where STATUS_NAME is used.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum status {
#define STATUS(id, ...) STATUS_##id,
#include "server/sim/definitions/statuses.def"
#undef STATUS
    STATUS_COUNT
};

enum { STATUS_TURNS_MAX = 99 };

#define STATUS_BIT(id) (1U << STATUS_##id)

/* A field that is left at 0 changes nothing. */
struct status_def {
    const char *name;      /* Completes "You are ...". */
    int turns_max;         /* Where it is below STATUS_TURNS_MAX. */
    bool curable;          /* A cure ends it, and `rest` waits for it to pass. */
    uint64_t resisted_by;  /* A bit for each perk that makes a character immune. */
    unsigned prevented_by; /* STATUS_BITs. One of those is used up instead. */
    unsigned ends;         /* STATUS_BITs. */
    int speed_percent;
    int defence_percent;
    int defence;        /* Added after that. */
    bool unpredictable; /* A step may not end where it seems to lead. */
    bool quiet;         /* It comes and goes too often for the log. The sidebar shows it. */
    int agility;
    int blows_taken_percent;
};

extern const struct status_def status_defs[STATUS_COUNT];
