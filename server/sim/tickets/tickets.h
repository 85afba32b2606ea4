/* Most generated floors have one ticket. Each can be done alone: switches latch, and an alarm
 * counts noise and the actions of whoever has the goods, never a friend's and never the clock.
 * Failing costs only the prize. */
#pragma once

#include "server/sim/world/world.h"

/* setup.c: on a floor that has just been stocked, from its own stream. */
void tickets_set_up(struct world *world, struct floor *floor, struct rng *rng);

/* Tells a player who has arrived, or has walked into the helpdesk. */
void tickets_brief(struct world *world, const struct character *who, bool in_full);
/* After each action on the floor. `from` is where the player stood before it. */
void tickets_update(struct world *world, struct floor *floor, struct character *who,
                    struct pos from);
/* The building has felled that monster. */
void tickets_note_accident(struct floor *floor, const struct monster *monster);

/* Null where the floor has none. */
const struct ticket_def *tickets_def(const struct floor *floor);
/* The title and how it stands, in at most NAME_BYTES; "" where none is open. */
void tickets_summarise(const struct floor *floor, char summary[NAME_BYTES]);
