/* The time between a fall and its end: what the fallen may do, what their friends are told, and
 * what a healing ability does about them. death.h has the fall, the revival and the countdown. */
#pragma once

#include "server/sim/effects/effects.h"

/* Whether a standing friend has acted since this fallen player last crawled or passed an item. */
bool rescue_may_stir(const struct world *world, const struct character *fallen);

/* Tells each standing friend on the floor how long they have, and where to go. */
void rescue_call(struct world *world, const struct character *fallen);
/* Tells a player who has just acted the same again, every so many turns. */
void rescue_remind(struct world *world, const struct character *who);

/* The way from a player to a fallen friend by the party's map, as a digit for each step's `enum
 * dir`. It is cut short to fit, and empty where no safe way is known. */
void rescue_find_way(const struct floor *floor, const struct character *rescuer,
                     const struct character *fallen, char way[WORDS_BYTES]);

/* These three are for an ability. If it heals friends, it helps up the fallen beside its user. */
void rescue_by_healing(const effect_list *effects, const struct cause *cause);
/* A fallen friend whom its user might expect it to reach, and whom it does not; or null. */
const struct character *rescue_out_of_reach(const effect_list *effects, const struct cause *cause);
/* Whether it only heals and cures, and nobody whom it reaches has need of that. */
bool rescue_heals_nobody(const effect_list *effects, const struct cause *cause);
