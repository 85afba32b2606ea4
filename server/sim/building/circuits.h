/* Electricity: an arc that crosses a pool at once, and the current that a live cable keeps in one.
 */
#pragma once

#include "server/sim/effects/effects.h"
#include "server/sim/map/flood.h"

/* Begins a walk over the conductors that touch `origin`, which it yields first in any case. */
void circuits_begin_walk(struct flood *flood, const struct floor *floor, struct pos origin);
bool circuits_conduct(const struct floor *floor, struct pos pos);
/* Whether some material of the floor keeps that one on conductors. */
bool circuits_is_charge(const struct floor *floor, const struct material_def *air);

/* Charges every conductor that a working cable touches, and no other. One beside a player who is
 * thinking stays as it was, until a later call. */
void circuits_update(const struct cause *cause);
/* Off, the floor is dark, and its belts, fans and cables are dead. */
void circuits_switch_power(const struct cause *cause);
