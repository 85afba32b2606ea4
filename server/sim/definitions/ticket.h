/* Tickets: a floor's optional job, with a prize. data/tickets.json defines them. */
#pragma once

#include "server/sim/definitions/defs.h"

enum ticket_goal {
    GOAL_POWER,    /* The floor starts dark. Work `material`, a breaker. */
    GOAL_RETRIEVE, /* Bring `item` to the helpdesk. The alarm starts when it is lifted. */
    GOAL_STEAL,    /* Pick `item` up. The alarm counts all noise from the start. */
    GOAL_ESCORT,   /* Lead somebody to the stairs onward, with fewer than `count` frights. */
    GOAL_ACCIDENT, /* One monster must fall to the building. It has `material` at hand. */
    GOAL_DESTROY,  /* `count` of `material`. */
    GOAL_SWITCHES, /* Throw `count` levers, which latch. */
    GOAL_DELIVER,  /* Roll `material` up to the helpdesk. */
    TICKET_GOAL_COUNT
};

enum { TICKET_COUNT_MAX = 6 };

struct ticket_def {
    char *id;
    char *title; /* What to do, in a few words. */
    char *text;
    char *done;
    char *failed;
    char *who; /* Whom to escort. */
    enum ticket_goal goal;
    struct rarity rarity;
    int count;
    int alarm;    /* How much noise fills it. */
    int material; /* JSON: "terrain". These three default to DEF_NONE. */
    int item;
    int supplies; /* An item, of which the helpdesk has a bundle or two put out. */
};

extern const char *const ticket_goal_names[TICKET_GOAL_COUNT];
