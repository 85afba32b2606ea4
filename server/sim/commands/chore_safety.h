/* Refuses a chore's step where hazard.h sees harm in it, in words that say what to do instead. */
#pragma once

#include "server/sim/commands/commands.h"

/* Checks the step that the action has settled on. */
bool chore_safety_check(struct action *action);
/* Refuses for a monster that is too near for the chore. */
bool chore_safety_refuse_threat(struct action *action, const struct monster *monster);
/* What a player would call the trigger on that cell: "the Big Cheese", "the pressure plate". */
void chore_safety_name_trigger(const struct action *action, struct pos pos, char name[LINE_BYTES]);
