/* A bound on what one input can cost, whatever a campaign holds. One thread runs every game, and a
 * campaign can multiply its limits: 1,000 rules of 64 actions, each of which moves 10,000 doors.
 *
 * Whatever can be multiplied so asks here first. Work is counted and never timed, so that replays
 * agree. A unit is about one look at one thing in a list. Each step has an allowance that ordinary
 * play comes nowhere near, and what is past it does not happen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct world;

/* Each has its own allowance, so that a crowd of monsters cannot keep a door from opening. */
enum work_kind { WORK_RULES, WORK_EFFECTS, WORK_MONSTERS, WORK_KIND_COUNT };

/* Zeroed at the start of an input. */
struct work {
    size_t in_step[WORK_KIND_COUNT];
    size_t in_input;
    bool ran_out; /* The party has been told so. */
};

/* Whether any of the step's allowance is left. If so, `units` are taken from it. */
bool work_afford(struct world *world, enum work_kind kind, size_t units);
/* Leaves only so many units in each of this step's allowances. */
void work_limit(struct world *world, size_t units);
/* For work that must be done in any case. It only brings a chore's batch to an end sooner. */
void work_note(struct world *world, size_t units);
/* Renews the allowance for another step of a chore. False where the input has done enough, and the
 * step must wait for the next one. */
bool work_next_step(struct world *world);
