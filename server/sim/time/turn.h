/* Carries out one command: its actions, the monsters' answers, and the turns that it brings on for
 * the stunned and for followers. */
#pragma once

#include "server/sim/world/world.h"

/* Sets the outcome's `refused` and `stop`. */
void turn_play(struct world *world, struct character *who, const struct command *command,
               struct outcome *outcome);
