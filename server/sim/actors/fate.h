/* How characters fall, get up and end. */
#pragma once

#include "server/sim/world/world.h"

enum { RESCUE_TURNS = 30 };

/* At 0 health: down, dead or knocked out, by the mode and by who else is there. */
void fate_fall(struct world *world, struct character *who, const char *cause);
/* It costs base health. Once that is all spent, a fall is fatal: two friends could otherwise pick
 * each other up for ever. */
void fate_revive(struct world *world, struct character *rescuer, struct character *fallen);
/* The most turns that any friend has left in which to revive them. */
int fate_rescue_turns(const struct world *world, const struct character *fallen);
/* Ends everyone who is down and past help. */
void fate_settle(struct world *world);

void fate_die(struct world *world, struct character *who, const char *cause);
void fate_win(struct world *world, struct character *who);
/* Those alive who have reached `floor` win, and the others survive. `foe` may be null. */
void fate_win_run(struct world *world, int floor, const char *foe);
