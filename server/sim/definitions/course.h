/* The courses of data/courses.json: what a character may learn on gaining a level. */
#pragma once

#include "server/sim/definitions/defs.h"

struct course_def {
    char *name;
    char *text; /* Shorter than SUMMARY_BYTES. */
    int kit;    /* JSON: an id. The only one that is offered it, or DEF_NONE. */
    int needs;  /* JSON: a name. A course that must be taken first, or DEF_NONE. */
    int min_level;
    int weight; /* Against the others that could be offered. 0 means never. */
    struct stats stats;
    int perks[PERK_COUNT];
    hook_list hooks;
};
