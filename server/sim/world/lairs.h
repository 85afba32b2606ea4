/* Floors that a boss holds. The seed says which lair a floor has, the boss starts in it, and nobody
 * takes the stairs onward while that boss lives, wherever it has got to. */
#pragma once

#include "server/sim/world/world.h"

/* Null for a level that has no boss. */
const struct vault_def *lairs_draw(const struct world *world, int number);

/* The living monster that holds the floor, or null. */
const struct monster *lairs_holder(const struct floor *floor);
/* The living boss whose fall wins the run, if it sleeps here and the party has seen where. */
const struct monster *lairs_known_last_boss(const struct floor *floor);
/* Whether the cell is inside the floor's lair, walls and all. */
bool lairs_cover(const struct floor *floor, struct pos pos);

/* Tells a player who has just arrived who holds the floor, if anybody does. */
void lairs_brief(struct world *world, const struct character *who);
/* Tells the party that this holder has fallen. */
void lairs_note_fall(struct world *world, const struct floor *floor, const struct monster *holder);
