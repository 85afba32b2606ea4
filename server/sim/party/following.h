/* Following a friend. A follower takes a step for each of the leader's actions, and a few more
 * while they are behind. They hold back wherever a step is unsafe, and go on by themselves once it
 * is not. What they do by hand in a fight does not end it: only going off somewhere else does.
 *
 * commands/follow.c checks each step, and time/turn.c plays them. */
#pragma once

#include "server/sim/commands/commands.h"

/* The most that one action of the leader brings on. */
enum { FOLLOWING_STEPS_MAX = 3 };

/* `why` is a sentence. */
void following_stop(struct world *world, struct character *who, const char *why);
/* Ends the following of anyone whose leader has gone. */
void following_release(struct world *world);
/* Of an action that a player has just taken by hand. */
void following_note_own_action(const struct action *action);

/* Whether the follower is seeing to a fight by hand, and is not to be moved. */
bool following_is_busy(const struct world *world, const struct character *who);
/* Whether they follow somebody, but the next move is left to them. They must be standing. */
bool following_is_paused(const struct world *world, const struct character *who);
/* Of a follower's step, taken or refused. Returns whether they should take another at once. */
bool following_note_step(const struct action *step, int hp_before);
