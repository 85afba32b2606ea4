/* Runs a level's own rules (campaign.h). */
#pragma once

#include "server/sim/world.h"

/* The first arrival on a level. */
void script_enter(struct world *world, struct character *who);

enum script_result {
    SCRIPT_SILENT, /* No rule did anything. */
    SCRIPT_ACTED,
    SCRIPT_REFUSED, /* The move is not to happen. */
    SCRIPT_GONE,    /* The character has won, or is somewhere else. */
};

/* A step onto a cell, or a bump against it. */
enum script_result script_touch(struct world *world, struct character *who, enum rule_event event,
                                struct pos pos);
/* Whether any rule is about that step or bump. */
bool script_awaits(const struct floor *floor, enum rule_event event, struct pos pos);
