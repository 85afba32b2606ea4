/* What a monster remembers of those who have struck it, so that neither a relay of names nor a rest
 * between bouts wears it down for free. A boss grows with each new attacker, and any monster that
 * is left in peace regains the share of its health that an attacker does. */
#pragma once

#include "server/sim/world/world.h"

/* A player is striking at it or working on it. Call it before any harm is dealt. */
void wounds_note_attempt(struct world *world, const struct floor *floor, struct monster *monster,
                         const struct character *who);
void wounds_note_harm(const struct world *world, struct monster *monster,
                      const struct character *who);

/* After each action on the floor. */
void wounds_heal(const struct world *world, struct floor *floor);
/* Just before a player comes back to a floor by the stairs: the time away counts as a rest. */
void wounds_heal_for_time_away(const struct world *world, struct floor *floor,
                               const struct character *who);
