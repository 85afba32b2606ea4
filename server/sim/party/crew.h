/* Whom a floor is made for. A floor's crew are the members who really play it: it holds more and
 * tougher monsters, and more loot, for each of them, and each takes a share of its XP and loot
 * wherever they are by then. So a name that idles, passes through, leaves or dies enriches nobody.
 *
 * A member who fought on the floor before is in the crew from the start, or from their arrival if
 * they were away. Anyone else joins it with their first blow there.
 *
 * A wholly designed campaign holds what its files say, whoever plays it, and has no crews. */
#pragma once

#include "server/sim/world/world.h"

enum { CREW_KILLS_TO_OWN_GEAR = 3 };

/* Whether the campaign grows with its players at all. */
bool crew_applies(const struct campaign *campaign);
/* Whether it does so by crews. The first rules counted whoever was on the map at that moment. */
bool crew_counts_players(const struct world *world);
bool crew_has(const struct floor *floor, const struct character *who);
/* `count`, and so many percent more for each member of the crew but the first. */
int crew_scale(const struct world *world, const struct floor *floor, int count,
               int percent_per_friend);

/* Chooses the crew of a floor that is about to be stocked. */
void crew_muster(const struct world *world, struct floor *floor);
/* Each returns whether the crew of the character's floor has just gained them. */
bool crew_note_arrival(const struct world *world, struct character *who);
bool crew_note_fight(const struct world *world, struct character *who);
/* A character's share of the loot that nobody has seen ends with them. */
void crew_forfeit_loot(struct world *world, const struct character *who);

/* Whether it is starting gear that its holder has yet to earn, and no friend may have. */
bool crew_gear_is_on_loan(const struct world *world, const struct character *who,
                          const struct item_def *def);
