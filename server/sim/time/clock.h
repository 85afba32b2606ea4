/* The turn clock. Nobody waits, nobody is rushed, and nobody gets free hits: each monster has a
 * round of its own, which the players who are engaged with it close by acting.
 * docs/time.md gives the rules. */
#pragma once

#include "server/sim/world/world.h"

enum { ROUND_TIME = 100 };

/* Whether there are open rounds in which this player has already had their turn. */
bool clock_is_owed(const struct world *world, const struct character *who);
/* Before an action: closes those. */
void clock_catch_up(struct world *world, struct character *who);
/* Just before it resolves: notes which monsters are engaged with them. */
void clock_begin(const struct world *world, const struct character *who);
/* After it: spends its time, which may be none, and gives monsters their turns. */
void clock_spend(struct world *world, struct character *who, int time);

/* Takes a player out of every round on their floor. */
void clock_withdraw(const struct world *world, const struct character *who);

/* What an action costs this player now. */
int clock_action_time(const struct character *who);
/* Whether the monster has yet to answer this player's last action. */
bool clock_owes(const struct monster *monster, int player);
/* Whether its round is open, and would close if this player and others like them acted. */
bool clock_awaits(const struct monster *monster, int player);
