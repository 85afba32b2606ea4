/* What materials do to those who stand in them. It is the same for players and monsters, and comes
 * only at the end of their own turn, on the cell where they end it. So stepping clear is free. */
#pragma once

#include "server/sim/effects/effects.h"

/* A cause with no source, for what the building itself does to this actor. */
struct cause contact_cause(struct world *world, struct floor *floor, struct actor *actor);
/* Whether it is fireproof, or insulated. */
bool contact_is_proof(const struct actor *actor, enum stimulus stimulus);
/* Whether the material can touch the actor at all: one that flies is above most. */
bool contact_touches(const struct floor *floor, const struct actor *actor,
                     const struct material_def *def);
/* Whether the cell has dangerous materials, and none of them can touch the actor. */
bool contact_spares(const struct floor *floor, const struct actor *actor, struct pos pos);

/* The actor has come onto its cell, by a step or a shove. */
void contact_tread(struct world *world, struct floor *floor, struct actor *actor);
/* The cell's materials work on the actor, and one who is burning works on them. */
void contact_expose(struct world *world, struct floor *floor, struct actor *actor);
/* All that ends a turn: a belt carries one who has not stepped, then the above, then burning. */
void contact_end_turn(struct world *world, struct floor *floor, struct actor *actor, bool stepped);
